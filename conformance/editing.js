// Drives the editor in Chromium, and reads what it writes: `node editing.js OROGEN SCREENSHOTS`.
//
// `node --test-name-pattern=WORDS editing.js …` runs only some of the tests.

import "./editing/geometry.js";
import "./editing/dragging.js";
import "./editing/drawing.js";
import "./editing/typing.js";
import "./editing/forms.js";
import "./editing/refusing.js";
import "./editing/level.js";
