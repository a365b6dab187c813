// Drives the live view's panels in Chromium: `node live.js OROGEN SCREENSHOTS`.
//
// `node --test-name-pattern=WORDS live.js …` runs only some of the tests.

import "./live/following.js";
import "./live/choosing.js";
import "./live/reading.js";
import "./live/layout.js";
