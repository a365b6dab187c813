//! Work that is worth doing only while its request waits.

use orogen_bake::Cancel;
use orogen_build::edit::EditError;
use tokio_util::sync::CancellationToken;

use super::error::HttpError;

/// Runs `work` on another thread. It is cancelled by `token`, or when the client goes.
pub(super) async fn while_wanted<T: Send + 'static>(
    token: CancellationToken,
    work: impl FnOnce(Cancel) -> Result<T, EditError> + Send + 'static,
) -> Result<T, HttpError> {
    let _cancels_when_dropped = token.clone().drop_guard();
    let run = move || work(Cancel::when(&|| token.is_cancelled()));
    Ok(tokio::task::spawn_blocking(run).await??)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn work_is_cancelled_when_its_request_is_dropped() {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap();
        let (started, start) = tokio::sync::oneshot::channel();
        let (dropped, drop) = mpsc::channel();
        let (told, answer) = mpsc::channel();
        let request = runtime.spawn(while_wanted(CancellationToken::new(), move |cancel| {
            started.send(cancel.check().is_ok()).unwrap();
            drop.recv().unwrap();
            told.send(cancel.check().is_ok()).unwrap();
            Ok(())
        }));
        assert_eq!(runtime.block_on(start), Ok(true));
        request.abort();
        assert!(runtime.block_on(request).is_err());
        dropped.send(()).unwrap();
        assert_eq!(answer.recv_timeout(Duration::from_secs(60)), Ok(false));
    }
}
