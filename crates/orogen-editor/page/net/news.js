// The watcher's news, from one stream that all tabs share.
//
// A browser opens at most six connections to a host, so a stream for each tab would leave none for
// files. The tab that holds a lock listens and passes the news on. When it closes, the next takes
// over.

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {string | null} manifest Changes whenever the manifest does. Null if there is none.
 * @property {string | null} recipe A hash of its text. Null while it is gone but expected back.
 * @property {number | null} progress The share that is done, while it is built or waits to be.
 * @property {{ name: string, progress: number } | null} task Work that the build waits for.
 * @property {string[]} messages
 * @typedef {{ terrains: Record<string, State>, messages: string[], idle: boolean }} Board
 * @typedef {{ isLive: boolean, board?: Board }} News The board is the last that was heard of.
 */

const TOPIC = "orogen-news";
/** What a new tab says, to be told the news. */
const GREETING = "hello";
const RETRY_MILLISECONDS = 1000;

/** @param {(news: News) => void} onNews */
export function followNews(onNews) {
  const tabs = new BroadcastChannel(TOPIC);
  /** @type {News} */
  let latest = { isLive: false };
  let hasStream = false;

  /** @param {News} news */
  function take(news) {
    latest = { ...latest, ...news };
    if (hasStream) tabs.postMessage(latest);
    onNews(latest);
  }

  tabs.onmessage = ({ data }) => {
    if (data === GREETING && hasStream) tabs.postMessage(latest);
    else if (data !== GREETING && !hasStream) take(data);
  };
  tabs.postMessage(GREETING);
  navigator.locks.request(TOPIC, () => {
    hasStream = true;
    listen(take);
    return new Promise(() => {});
  });
}

/** @param {(news: News) => void} onNews */
function listen(onNews) {
  const stream = new EventSource("/events");
  stream.onmessage = ({ data }) => onNews({ isLive: true, board: JSON.parse(data) });
  stream.onerror = () => {
    // Left to themselves, some browsers give up on a port that refuses.
    stream.close();
    setTimeout(listen, RETRY_MILLISECONDS, onNews);
    onNews({ isLive: false });
  };
}
