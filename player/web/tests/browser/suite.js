// Tries exported pages in a real browser. visitor.js says how it is run.

import "./loading.js";
import "./keeping.js";
import "./controls.js";
import "./phones.js";
import "./replays.js";
