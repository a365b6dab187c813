/** The bundle of `worker/main.js`, which `build.js` puts in. */
declare const WORKER_SOURCE: string;
