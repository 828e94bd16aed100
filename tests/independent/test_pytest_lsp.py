"""The `topple` on PATH, under a client that checks every answer against what each editor declares."""

from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(
    params=["neovim", "visual_studio_code"], config=ClientServerConfig(server_command=["topple", "lsp"])
)
async def client(request, lsp_client: LanguageClient):
    # pytest-lsp leaves these to the test, although the profiles declare them.
    for method in [types.CLIENT_REGISTER_CAPABILITY, types.WORKSPACE_INLAY_HINT_REFRESH]:
        lsp_client.feature(method)(lambda _: None)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


@pytest.mark.parametrize(
    ("name", "language", "line", "column", "codes", "said"),
    [
        ("../tests/data/gates/xor.dom", "domino", 7, 5, ["conflict-lock"], "Locked at tick 6"),
        ("pasted.hanoi", "hanoi", 3, 0, ["detour"], "It is wasted"),
        ("trick.cards", "cards", 5, 0, [], "3 9 5"),
    ],
)
async def test_every_feature(client: LanguageClient, name, language, line, column, codes, said):
    path = EXAMPLES / name
    uri = path.as_uri()
    item = types.TextDocumentItem(uri=uri, language_id=language, version=1, text=path.read_text())
    client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert [diagnostic.code for diagnostic in client.diagnostics[uri]] == codes

    document = {"text_document": types.TextDocumentIdentifier(uri=uri)}
    position = types.Position(line=line, character=column)
    place = {**document, "position": position}
    everything = types.Range(start=types.Position(0, 0), end=types.Position(99, 0))
    assert said in (await client.text_document_hover_async(types.HoverParams(**place))).contents.value
    assert await client.text_document_inlay_hint_async(types.InlayHintParams(**document, range=everything))
    assert (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(**document))).data
    assert await client.text_document_document_symbol_async(types.DocumentSymbolParams(**document))
    assert await client.text_document_folding_range_async(types.FoldingRangeParams(**document))
    # Nothing is completed within a grid's row, so a grid is asked on its blank line.
    assert await client.text_document_completion_async(
        types.CompletionParams(**document, position=types.Position(3 if language == "domino" else line, 0))
    )
    options = types.FormattingOptions(tab_size=4, insert_spaces=True)
    assert not await client.text_document_formatting_async(types.DocumentFormattingParams(**document, options=options))
    if language == "cards":
        return

    assert await client.text_document_definition_async(types.DefinitionParams(**place))
    assert await client.text_document_document_highlight_async(types.DocumentHighlightParams(**place))
    assert await client.text_document_code_lens_async(types.CodeLensParams(**document))
    asked = types.CodeActionParams(
        **document, range=types.Range(position, position), context=types.CodeActionContext([])
    )
    actions = await client.text_document_code_action_async(asked)
    # A search is a command, and has no edit to resolve.
    action = next(action for action in actions if not action.command and not action.disabled)
    assert action.edit or (await client.code_action_resolve_async(action)).edit
