// The text editor, with the core's hints, colours, hovers and completions.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  MatchDecorator,
  rectangularSelection,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { isAnswer, isGrid } from "./files";
import { make, prose } from "./notice";
import { offsetOf, pointAt, spanOf } from "./places";
import type { File, Report } from "./protocol";
import type { Session } from "./session";

class Hint extends WidgetType {
  constructor(private readonly label: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return Object.assign(make("span", "hint", this.label), { ariaHidden: "true" });
  }
}

const setMarks = StateEffect.define<DecorationSet>();

/** The marks move with the text until the core has answered. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function editorState(file: File, session: Session, more: Extension): EditorState {
  const extensions = [
    more,
    lineNumbers(),
    history(),
    drawSelection(),
    rectangularSelection(),
    highlightSpecialChars(),
    EditorState.allowMultipleSelections.of(true),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    marks,
    isAnswer(file.name) ? EditorView.lineWrapping : [],
    commentsAndSettings(file),
    hoverTooltip((view, offset, side) => hover(session, view, offset, side), { hideOnChange: true }),
    autocompletion({ override: [(context) => complete(session, context)], icons: false, selectOnOpen: false }),
    EditorView.contentAttributes.of({ "aria-label": `The text of ${file.name}` }),
  ];
  return EditorState.create({ doc: file.text, extensions });
}

export function showReport(view: EditorView, { hints, tokens, diagnostics }: Report): void {
  const { doc } = view.state;
  const coloured = tokens.map(([range, kind]) => ({ ...spanOf(doc, range), kind })).filter(({ from, to }) => from < to);
  const all = [
    ...coloured.map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to)),
    ...hints.map(([at, label]) => Decoration.widget({ widget: new Hint(label), side: 1 }).range(offsetOf(doc, at))),
  ];
  const found = diagnostics.map(({ range, severity, message, code }) => ({
    ...spanOf(doc, range),
    severity,
    message,
    source: code,
  }));
  view.dispatch(setDiagnostics(view.state, found), { effects: setMarks.of(Decoration.set(all, true)) });
}

/** The core colours by meaning, and leaves these two to the editor. */
function commentsAndSettings({ name }: File): Extension {
  const matcher = new MatchDecorator({
    regexp: isGrid(name) ? /(;.*)|^\s*@\w+/g : /(#(?!\d).*)/g,
    decoration: ([, comment]) => Decoration.mark({ class: comment ? "token-comment" : "token-keyword" }),
  });
  const plugin = (view: EditorView) => ({
    decorations: matcher.createDeco(view),
    update(update: ViewUpdate): void {
      this.decorations = matcher.updateDeco(update, this.decorations);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ decorations }) => decorations });
}

async function hover(
  session: Session,
  { state: { doc } }: EditorView,
  offset: number,
  side: number,
): Promise<Tooltip | null> {
  const at = side < 0 ? Math.max(offset - 1, doc.lineAt(offset).from) : offset;
  const found = await session.ask("hover", { at: pointAt(doc, at) }).catch(() => null);
  if (!found) return null;
  const dom = make("div", "hover", ...found.paragraphs.map((paragraph) => make("p", "", ...prose(paragraph))));
  if (found.picture) dom.append(make("pre", "", found.picture));
  const { from, to } = spanOf(doc, found.range);
  return { pos: from, end: to, create: () => ({ dom }) };
}

async function complete(session: Session, context: CompletionContext): Promise<CompletionResult | null> {
  const { doc } = context.state;
  if (!context.explicit && !context.matchBefore(/[@\w]/)) return null;
  const items = await session.ask("completion", { at: pointAt(doc, context.pos) }).catch(() => []);
  if (!items[0]) return null;
  const options = items.map(({ label, detail, change }, rank) => ({
    label,
    detail,
    sortText: String(rank).padStart(4, "0"),
    apply: (view: EditorView): void => {
      const { from, to } = spanOf(doc, [change.from, change.to]);
      const changes = { from, to: to + view.state.doc.length - doc.length, insert: change.text };
      view.dispatch({ changes, selection: { anchor: from + change.text.length }, userEvent: "input.complete" });
    },
  }));
  return { from: offsetOf(doc, items[0].change.from), options };
}
