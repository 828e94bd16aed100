//! The editor at the other end: what it can do, its settings, and what is asked of it.

use super::client_capabilities::ClientCapabilities;
use super::convert::code_actions::Outcome;
use super::parts::Parts;
use super::project::Project;
use super::settings::Settings;
use super::wire::outbox::Outbox;
use serde_json::Value;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use tokio::runtime::Handle;
use tower_lsp::Client;
use tower_lsp::lsp_types::request::{self, Request};
use tower_lsp::lsp_types::{
    ApplyWorkspaceEditParams, ConfigurationItem, MessageActionItem, MessageType, Registration,
    RegistrationParams, ShowMessageParams, ShowMessageRequestParams, WorkspaceEdit,
};

pub struct Editor {
    pub outbox: Outbox,
    pub parts: Arc<Parts>,
    pub project: Project,
    client: Client,
    runtime: Handle,
    /// With the settings that it started with, which later ones only override.
    introduction: OnceLock<(ClientCapabilities, Settings)>,
    settings: Mutex<Settings>,
}

impl Editor {
    pub fn new(client: Client, outbox: Outbox) -> Self {
        let parts = Arc::new(Parts::new());
        Self {
            outbox,
            project: Project::new(parts.files.clone()),
            parts,
            client,
            runtime: Handle::current(),
            introduction: OnceLock::new(),
            settings: Mutex::default(),
        }
    }

    /// Takes the parameters of `initialize`.
    pub fn meet(&self, params: &Value) {
        self.introduction.get_or_init(|| {
            let settings = Settings::default().with(&params["initializationOptions"]);
            *self.settings() = settings;
            self.project.meet(params);
            (ClientCapabilities::of(params), settings)
        });
    }

    pub fn client_capabilities(&self) -> ClientCapabilities {
        self.introduction.get().map_or_else(
            || ClientCapabilities::of(&Value::Null),
            |(client_capabilities, _)| *client_capabilities,
        )
    }

    pub fn settings(&self) -> MutexGuard<'_, Settings> {
        self.settings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn subscribe_to_settings(self: &Arc<Self>) {
        if self.client_capabilities().registers_for_settings {
            let method = "workspace/didChangeConfiguration".to_string();
            let registrations = vec![Registration {
                id: method.clone(),
                method,
                register_options: None,
            }];
            self.ask::<request::RegisterCapability>(RegistrationParams { registrations });
        }
        self.change_settings(&Value::Null);
    }

    /// Takes the settings that were sent, or else asks for them.
    pub fn change_settings(self: &Arc<Self>, sent: &Value) {
        if sent.get("topple").or(sent.get("inlayHints")).is_some() {
            self.adopt(sent);
        } else if self.client_capabilities().gives_settings {
            let editor = self.clone();
            let items = vec![ConfigurationItem {
                scope_uri: None,
                section: Some("topple".into()),
            }];
            self.ask_then::<request::WorkspaceConfiguration>(
                tower_lsp::lsp_types::ConfigurationParams { items },
                move |answer| {
                    for section in answer.iter().filter(|section| section.is_object()) {
                        editor.adopt(section);
                    }
                },
            );
        }
    }

    pub fn refresh_hints(&self) {
        if self.client_capabilities().refreshes_hints {
            self.ask::<request::InlayHintRefreshRequest>(());
        }
    }

    pub fn refresh_tokens(&self) {
        if self.client_capabilities().refreshes_tokens {
            self.ask::<request::SemanticTokensRefresh>(());
        }
    }

    pub fn refresh_lenses(&self) {
        if self.client_capabilities().refreshes_lenses {
            self.ask::<request::CodeLensRefresh>(());
        }
    }

    pub fn after(&self, delay: Duration, then: impl FnOnce() + Send + 'static) {
        self.runtime.spawn(async move {
            tokio::time::sleep(delay).await;
            then();
        });
    }

    pub fn warn(&self, message: String) {
        self.outbox.notify(
            "window/showMessage",
            ShowMessageParams {
                typ: MessageType::WARNING,
                message,
            },
        );
    }

    /// Shows a message with a button for each choice, and calls `accepted` if the first is pressed.
    pub fn offer(
        &self,
        message: String,
        choices: [&'static str; 2],
        accepted: impl FnOnce() + Send + 'static,
    ) {
        let button = |title: &str| MessageActionItem {
            title: title.into(),
            properties: Default::default(),
        };
        let params = ShowMessageRequestParams {
            typ: MessageType::INFO,
            message,
            actions: Some(choices.map(button).into()),
        };
        self.ask_then::<request::ShowMessageRequest>(params, move |pressed| {
            if pressed.is_some_and(|button| button.title == choices[0]) {
                accepted();
            }
        });
    }

    /// Has the editor make an edit. If it does not, the user is told and `refused` is called.
    pub fn apply(
        self: &Arc<Self>,
        title: String,
        edit: WorkspaceEdit,
        refused: impl FnOnce() + Send + 'static,
    ) {
        let editor = self.clone();
        let label = Some(title.clone());
        self.ask_then::<request::ApplyWorkspaceEdit>(
            ApplyWorkspaceEditParams { label, edit },
            move |answer| {
                if !answer.applied {
                    let cause = answer
                        .failure_reason
                        .map(|cause| format!(" ({cause})"))
                        .unwrap_or_default();
                    editor.warn(format!("{title}: the editor did not apply the edit{cause}"));
                    refused();
                }
            },
        );
    }

    pub fn apply_outcome(self: &Arc<Self>, title: String, outcome: Outcome) {
        for warning in outcome.warnings {
            self.warn(warning);
        }
        self.apply(title, outcome.edit, || {});
    }

    fn ask<R: Request<Params: Send> + 'static>(&self, params: R::Params) {
        self.ask_then::<R>(params, drop);
    }

    /// It is detached, since the answer may never come. The library panics at a late answer to a
    /// request whose future was dropped, so there is no timeout.
    pub fn ask_then<R: Request<Params: Send> + 'static>(
        &self,
        params: R::Params,
        then: impl FnOnce(R::Result) + Send + 'static,
    ) {
        let client = self.client.clone();
        self.runtime.spawn(async move {
            match client.send_request::<R>(params).await {
                Ok(answer) => then(answer),
                Err(error) => tracing::debug!("{} failed: {error}", R::METHOD),
            }
        });
    }

    fn adopt(&self, sent: &Value) {
        let settings = self
            .introduction
            .get()
            .map(|(_, first)| *first)
            .unwrap_or_default()
            .with(sent);
        if std::mem::replace(&mut *self.settings(), settings) != settings {
            self.refresh_hints();
        }
    }
}
