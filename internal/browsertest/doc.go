// Package browsertest tests the player, the gallery, the studio and SVG files
// in Chromium and Firefox, over WebDriver BiDi. It is a module of its own, so
// that programs which use plaanim do not inherit what drives a browser.
package browsertest
