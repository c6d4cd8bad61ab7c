// Package frames draws a learner's history. [Animate] lays a [Scene] out once;
// the scene then paints any frame for package gifout, or writes it as SVG or PDF.
//
// A panel is a gonum plot whose layout is frozen, with a list of layers that are
// each fixed or a function of the step. [Layer] and [Panel] add your own.
package frames

// Version changes whenever the same input would be drawn differently, so that
// stored figures can be told to be stale.
const Version = "2"
