//! The editor at the other end: what it can do, its settings, and what is asked of it.

use super::outbox::Outbox;
use crate::text::Unit;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use tokio::runtime::Handle;
use tower_lsp::Client;
use tower_lsp::lsp_types::request::{self, Request};
use tower_lsp::lsp_types::{ConfigurationItem, InitializeParams, Registration};

pub struct Editor {
    pub outbox: Outbox,
    client: Client,
    runtime: Handle,
    abilities: OnceLock<Abilities>,
    /// The `topple` section.
    settings: Mutex<Value>,
}

#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub unit: Unit,
    pub markdown: bool,
    pub versioned_edits: bool,
    pub applies_edits: bool,
    pub resolves_edits: bool,
    pub disables_actions: bool,
    pub nests_symbols: bool,
    pub plays: bool,
    gives_settings: bool,
    registers_for_settings: bool,
    refreshes_hints: bool,
    refreshes_tokens: bool,
    refreshes_lenses: bool,
}

impl Editor {
    pub fn new(client: Client, outbox: Outbox) -> Arc<Self> {
        let (abilities, settings) = Default::default();
        Arc::new(Self { outbox, client, runtime: Handle::current(), abilities, settings })
    }

    pub fn meet(&self, params: InitializeParams) -> Abilities {
        let options = params.initialization_options.unwrap_or_default();
        let declared = json!(params.capabilities);
        let can = |path| declared.pointer(path) == Some(&Value::Bool(true));
        let lists = |path, item: &str| {
            declared.pointer(path).and_then(Value::as_array).is_some_and(|items| items.contains(&item.into()))
        };
        let abilities = Abilities {
            unit: if lists("/general/positionEncodings", "utf-8") { Unit::Utf8 } else { Unit::Utf16 },
            markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            versioned_edits: can("/workspace/workspaceEdit/documentChanges"),
            applies_edits: can("/workspace/applyEdit"),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            disables_actions: can("/textDocument/codeAction/disabledSupport"),
            nests_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            plays: options["player"] == true,
            gives_settings: can("/workspace/configuration"),
            registers_for_settings: can("/workspace/didChangeConfiguration/dynamicRegistration"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: can("/workspace/semanticTokens/refreshSupport"),
            refreshes_lenses: can("/workspace/codeLens/refreshSupport"),
        };
        self.adopt(options);
        *self.abilities.get_or_init(|| abilities)
    }

    pub fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    pub fn shows_hints(&self, language: &str) -> bool {
        self.settings.lock().unwrap_or_else(PoisonError::into_inner)["inlayHints"][language] != false
    }

    pub fn subscribe_to_settings(self: &Arc<Self>) {
        if self.abilities().registers_for_settings {
            let method = "workspace/didChangeConfiguration".to_string();
            let registrations = vec![Registration { id: method.clone(), method, register_options: None }];
            self.ask::<request::RegisterCapability>(tower_lsp::lsp_types::RegistrationParams { registrations });
        }
        self.change_settings(Value::Null);
    }

    /// Takes the settings that were sent, or else asks for them.
    pub fn change_settings(self: &Arc<Self>, sent: Value) {
        let can_ask = self.abilities().gives_settings;
        if sent.get("topple").or(sent.get("inlayHints")).is_some() || (sent.is_object() && !can_ask) {
            return self.adopt_and_refresh(sent);
        } else if !can_ask {
            return;
        }
        let editor = self.clone();
        self.runtime.spawn(async move {
            let item = ConfigurationItem { scope_uri: None, section: Some("topple".into()) };
            let answer = editor.client.configuration(vec![item]).await.unwrap_or_default();
            answer.into_iter().filter(Value::is_object).for_each(|settings| editor.adopt_and_refresh(settings));
        });
    }

    /// Has the editor ask again for what is drawn in the text.
    pub fn refresh_decorations(&self) {
        if self.abilities().refreshes_hints {
            self.ask::<request::InlayHintRefreshRequest>(());
        }
        if self.abilities().refreshes_tokens {
            self.ask::<request::SemanticTokensRefresh>(());
        }
    }

    pub fn refresh_lenses(&self) {
        if self.abilities().refreshes_lenses {
            self.ask::<request::CodeLensRefresh>(());
        }
    }

    /// Detached, since the answer may never come. The library panics at a late answer to a request
    /// whose future was dropped, so there is no timeout.
    pub fn ask<R: Request<Params: Send> + 'static>(&self, params: R::Params) {
        let client = self.client.clone();
        self.runtime.spawn(async move {
            if let Err(error) = client.send_request::<R>(params).await {
                tracing::debug!("{} failed: {error}", R::METHOD);
            }
        });
    }

    fn adopt_and_refresh(&self, settings: Value) {
        if self.adopt(settings) && self.abilities().refreshes_hints {
            self.ask::<request::InlayHintRefreshRequest>(());
        }
    }

    /// Says whether the hints are affected.
    fn adopt(&self, mut settings: Value) -> bool {
        let section = settings.get_mut("topple").map(Value::take).unwrap_or(settings);
        let mut current = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *current, section)["inlayHints"] != current["inlayHints"]
    }
}
