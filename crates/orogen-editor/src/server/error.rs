//! The answer to a request that was not carried out.

use axum::Json;
use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use orogen_build::edit::EditError;
use serde_json::json;
use tokio::task::JoinError;

/// The longest body of a request.
pub(super) const MOST_BODY_BYTES: usize = 1 << 20;

/// A status, with a message for the designer.
pub(super) struct HttpError {
    status: StatusCode,
    message: String,
}

impl HttpError {
    pub(super) fn new(status: StatusCode, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { status, message }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "message": self.message }))).into_response()
    }
}

impl From<EditError> for HttpError {
    fn from(refusal: EditError) -> Self {
        let status = match refusal {
            EditError::Unknown(_) => StatusCode::NOT_FOUND,
            EditError::Stale(_) => StatusCode::CONFLICT,
            EditError::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
            EditError::Forbidden(_) => StatusCode::FORBIDDEN,
            EditError::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, refusal)
    }
}

impl From<JsonRejection> for HttpError {
    fn from(rejection: JsonRejection) -> Self {
        let status = rejection.status();
        if status == StatusCode::PAYLOAD_TOO_LARGE {
            let mebibytes = MOST_BODY_BYTES >> 20;
            return Self::new(status, format!("an edit can be at most {mebibytes} MiB"));
        }
        Self::new(status, rejection.body_text())
    }
}

impl From<QueryRejection> for HttpError {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl From<JoinError> for HttpError {
    fn from(error: JoinError) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}
