//! Who may ask what. Any site that the designer has open can make the browser send requests here.

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};

const OWN_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

/// Opens `routes` only to requests that name this machine.
pub(super) fn for_this_machine(routes: Router) -> Router {
    routes.layer(middleware::from_fn(check_host))
}

/// Another site can point its own name at this machine, but cannot make a browser call it
/// `localhost`.
async fn check_host(request: Request, next: Next) -> Response {
    let name = host_name(&request);
    if !OWN_NAMES.iter().any(|own| name.eq_ignore_ascii_case(own)) {
        let advice = "Open this page as localhost or 127.0.0.1.";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The host that a request names, without its port.
fn host_name(request: &Request) -> &str {
    let host = header_text(request, header::HOST).unwrap_or_default();
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}

fn header_text(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}
