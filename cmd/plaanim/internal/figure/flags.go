package figure

import (
	"math"
	"slices"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
)

// Words that several files act on.
const (
	solverGD     = "gd"
	solverSGD    = "sgd"
	solverExact  = "exact"
	solverNewton = "newton"

	orderCyclic  = "cyclic"
	orderRestart = "restart"

	lossSquared = "squared"
	combineVote = "vote"

	panelData  = "data"
	panelProof = "proof"
	panelParts = "parts"
)

// flags is the table of all flags, storing into o.
func (o *options) flags() []Flag {
	var (
		wrappers    = []string{cmdOVA, cmdOVO}
		perceptrons = []string{cmdPLA, cmdPocket, cmdOVA, cmdOVO, cmdCompare}
		descents    = []string{cmdLinreg, cmdLogistic, cmdOVA, cmdOVO, cmdCompare}
		learners    = []string{cmdPLA, cmdPocket, cmdLinreg, cmdLogistic, cmdOVA, cmdOVO}
		trainers    = slices.Concat(learners, []string{cmdCompare})
		histories   = slices.Concat(trainers, []string{cmdReplay})
		readers     = slices.Concat(histories, []string{cmdData})
		sequences   = slices.Concat(histories, []string{cmdLosses})
		animations  = slices.Concat(sequences, []string{cmdGIF})
		drawers     = slices.Concat(readers, []string{cmdLosses})
		all         = slices.Concat(drawers, []string{cmdGIF})
	)
	flags := make([]Flag, 0, 72)
	add := func(group Group, more ...Flag) {
		for _, f := range more {
			f.Group = group
			flags = append(flags, f)
		}
	}

	add(groupLearning,
		oneOf(&o.base, Flag{
			Name: "base", Value: "LEARNER", Default: cmdLogistic, Commands: slices.Concat(wrappers, []string{cmdCompare}), perRun: true,
			Choices: []string{cmdLogistic, cmdPLA, cmdPocket, cmdLinreg},
			Help:    "the two-class learner, which brings its flags: logistic, pla, pocket or linreg",
		}),
		oneOf(&o.combine, Flag{
			Name: "combine", Value: "RULE", Default: "soft", Commands: []string{cmdOVA, cmdCompare, cmdReplay}, perRun: true,
			Choices: []string{"soft", "hard", combineVote},
			Help:    "how scores become a class: soft (the highest), hard (the only positive one) or, to replay one-vs-one, vote",
			idle:    o.unlessCombineFits,
		}),
		Flag{
			Name: "init", Type: List, Value: "WEIGHTS", Default: "zero", Commands: trainers, perRun: true,
			Choices: []string{"zero", "ones", cmdLinreg},
			Help:    "the starting weights: zero, ones, linreg (least squares), or numbers in the file's units, bias first: 1,1,1",
			set:     o.setInit, idle: o.unlessIterative,
		},
		oneOf(&o.order, Flag{
			Name: "order", Value: "ORDER", Default: "cyclic for pla, else random", Commands: trainers, perRun: true,
			Choices: []string{orderCyclic, orderRestart, "shuffle", "reshuffle", "random"},
			Help:    "which row is next: cyclic, restart (from the first row after each update), shuffle (once), reshuffle (each pass) or random",
			idle:    o.unlessOrderFits,
		}),
		oneOf(&o.zero, Flag{
			Name: "zero", Value: "RULE", Default: "mistake", Commands: perceptrons, perRun: true,
			Choices: []string{"mistake", "negative", "positive"},
			Help:    "what a two-class perceptron makes of a score of exactly 0: mistake, negative or positive",
			idle:    o.unlessPerceptron,
		}),
		oneOf(&o.solver, Flag{
			Name: "solver", Value: "SOLVER", Default: solverGD, Commands: descents, perRun: true,
			Choices: []string{solverGD, solverSGD, solverExact, solverNewton},
			Help:    "gd, sgd, exact (linreg's closed form) or newton (two-class logistic with ce)",
			idle:    o.unlessSolverFits,
		}),
		Flag{
			Name: "batch", Type: Integer, Value: "N", Default: "1", Commands: descents, perRun: true,
			Help: "the rows in each update of sgd",
			set:  integer(&o.batch, 1, math.MaxInt32), idle: o.unlessSGD,
		},
		oneOf(&o.loss, Flag{
			Name: "loss", Value: "LOSS", Default: "ce", Commands: []string{cmdLogistic, cmdOVA, cmdOVO, cmdCompare}, perRun: true,
			Choices: []string{"ce", lossSquared},
			Help:    "logistic regression's loss: ce (cross-entropy) or, for two classes, squared",
			idle:    o.unlessLogistic,
		}),
		Flag{
			Name: "rate", Type: Number, Value: "RATE", Default: "1 for perceptrons, else a safe rate on rescaled features", Commands: trainers, perRun: true,
			Help: "the learning rate of the textbook update, on the features as they are",
			set:  positive(&o.rate), idle: o.unlessRated,
		},
		Flag{
			Name: "steps", Type: Integer, Value: "N", Default: "10000 for pla, else 1000; for sgd at least a pass", Commands: trainers, perRun: true,
			Help: "the most updates; descent given this flag makes exactly that many",
			set:  integer(&o.steps, 0, math.MaxInt), idle: o.unlessIterative,
		},
		Flag{
			Name: "l2", Type: Number, Value: "LAMBDA", Default: "0", Commands: descents, perRun: true,
			Help: "add λ/(2N)·‖w‖² to the mean loss, leaving the bias out",
			set:  nonNegative(&o.l2), idle: o.unlessDescent,
		},
		Flag{
			Name: "penalize-bias", Commands: descents, perRun: true,
			Help: "count the bias in the --l2 term",
			set:  turnOn(&o.penalizeBias), idle: o.unlessBiasPenalized,
		},
		Flag{
			Name: "no-bias", Commands: trainers, perRun: true,
			Help: "keep the bias at 0",
			set:  turnOn(&o.noBias),
		},
		Flag{
			Name: "degree", Type: Integer, Value: "N", Default: "1", Commands: histories, perRun: true,
			Help: "use all products of the features up to this degree: 1, a, b, a², ab, b²...",
			set:  integer(&o.degree, 1, math.MaxInt32),
		},
		Flag{
			Name: "standardize", Commands: trainers, perRun: true,
			Help: "train on z-scores; pictures and weights stay in the file's units",
			set:  turnOn(&o.standardize),
		},
		Flag{
			Name: "seed", Type: Integer, Value: "N", Default: "1", Commands: readers, perRun: true,
			Help: "the seed of random orders and built-in sets",
			set:  o.setSeed, idle: o.unlessRandom,
		},
		Flag{
			Name: "test", Type: Text, Value: "FILE", Commands: histories, Path: InputPath,
			Help: "held-out rows, read like DATA; their error is reported and drawn",
			set:  nonEmpty(&o.test),
		},
		oneOf(&o.expect, Flag{
			Name: "expect", Value: "END", Commands: trainers, perRun: true,
			Choices: []string{"converged", "limit", "diverged"},
			Help:    "exit 1 unless the run ends this way: converged, limit or diverged",
		}),
	)

	add(groupReplay, Flag{
		Name: "weights", Type: Text, Value: "FILE", Commands: []string{cmdReplay}, Path: InputPath,
		Help: "the weights of each step: plaanim's CSV or JSON history, bare rows of numbers, or a table printed by R",
		set:  nonEmpty(&o.weights),
	})

	add(groupCurves,
		someOf(&o.curves, Flag{
			Name: "curves", Value: "LIST", Default: "zero-one,squared,ce,scaled-ce", Commands: []string{cmdLosses},
			Choices: []string{"zero-one", "squared", "ce", "scaled-ce", "sigmoid"},
			Help:    "the curves to draw: zero-one, squared, ce, scaled-ce, sigmoid",
		}),
		Flag{
			Name: "one-by-one", Commands: []string{cmdLosses},
			Help: "bring the curves in one at a time",
			set:  turnOn(&o.oneByOne), idle: o.unlessManyFrames,
		},
	)

	add(groupReading,
		Flag{
			Name: "label", Type: Word, Value: "COLUMN", Default: "one named like label or class, else the last", Commands: readers,
			Help: "the target column, by name or by number from 1",
			set:  nonEmpty(&o.label), idle: o.unlessDataFile,
		},
		Flag{
			Name: "features", Type: List, Value: "LIST", Default: "every other numeric column but ids", Commands: readers,
			Help: "the feature columns, by name or number",
			set:  list(&o.features),
		},
		Flag{
			Name: "classes", Type: List, Value: "LIST", Commands: readers,
			Help: "keep only the rows of these classes",
			set:  list(&o.classes),
		},
		Flag{
			Name: "positive", Type: Word, Value: "CLASS", Commands: readers,
			Help: "make this class +1 and all others −1",
			set:  nonEmpty(&o.positive),
		},
		Flag{
			Name: "header", Commands: readers,
			Help: "the first row names the columns",
			set:  turnOn(&o.header), idle: first(o.unlessTable, o.beside("no-header")),
		},
		Flag{
			Name: "no-header", Commands: readers,
			Help: "the first row is data",
			set:  turnOn(&o.noHeader), idle: first(o.unlessTable, o.beside("header")),
		},
		Flag{
			Name: "delimiter", Type: Text, Value: "CHAR", Commands: readers,
			Choices: []string{"comma", "semicolon", "tab", "space"},
			Help:    "what separates the fields: comma, semicolon, tab, space, or the character itself",
			set:     nonEmpty(&o.delimiter), idle: o.unlessTable,
		},
		Flag{
			Name: "sheet", Type: Word, Value: "SHEET", Commands: readers,
			Help: "the sheet of an xlsx workbook, by name or number",
			set:  nonEmpty(&o.sheet), idle: o.unlessTable,
		},
		Flag{
			Name: "encoding", Type: Text, Value: "NAME", Default: "UTF-8, or what a byte-order mark says", Commands: readers,
			Choices: []string{"gbk", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "utf-16le"},
			Help:    "the text encoding of the files, such as gbk",
			set:     nonEmpty(&o.encoding), idle: o.unlessAnyFile,
		},
	)

	add(groupDemo,
		Flag{
			Name: "rows", Type: Integer, Value: "N", Commands: readers,
			Help: "the number of rows",
			set:  integer(&o.rows, 1, learn.MaxRows), idle: o.unlessDemoTakes("rows"),
		},
		Flag{
			Name: "noise", Type: Number, Value: "AMOUNT", Commands: readers,
			Help: "the standard deviation of the scatter",
			set:  nonNegative(&o.noise), idle: o.unlessDemoTakes("noise"),
		},
		Flag{
			Name: "margin", Type: Number, Value: "DISTANCE", Commands: readers,
			Help: "the least distance of a row from the true boundary",
			set:  positive(&o.margin), idle: o.unlessDemoTakes("margin"),
		},
		Flag{
			Name: "class-count", Type: Integer, Value: "N", Commands: readers,
			Help: "the number of classes",
			set:  integer(&o.classCount, 2, learn.MaxClasses), idle: o.unlessDemoTakes("class-count"),
		},
	)

	add(groupPicture,
		someOf(&o.panels, Flag{
			Name: "panels", Value: "LIST", Default: panelData, Commands: histories,
			Choices: []string{panelData, "loss", "weights", panelProof, panelParts},
			Help:    "the views to show side by side: data, loss, weights, proof (perceptrons), parts (ova, ovo)",
			idle:    first(o.unlessDrawn, o.unlessPanelsFit),
		}),
		Flag{
			Name: "explain", Commands: []string{cmdPLA, cmdPocket, cmdLinreg, cmdLogistic},
			Help: "show each perceptron or SGD update in two beats, with its geometry and its arithmetic",
			set:  turnOn(&o.explain), idle: first(o.unlessDrawn, o.unlessRowByRow),
		},
		Flag{
			Name: "size", Type: Text, Value: "WxH", Default: "600x600, growing with the panels", Commands: drawers,
			Choices: []string{"600x600", "800x600", "1280x720", "1920x1080"},
			Help:    "the width and height in pixels",
			set:     o.setSize, idle: o.unlessDrawn,
		},
		Flag{
			Name: "scale", Type: Number, Value: "FACTOR", Default: "1", Commands: drawers,
			Help: "the same layout at this many times the density",
			set:  positive(&o.scale), idle: o.unlessDrawn,
		},
		oneOf(&o.theme, Flag{
			Name: "theme", Value: "THEME", Default: "light", Commands: drawers,
			Choices: []string{"light", "dark", "print", "classic"},
			Help:    "light, dark, print (greys) or classic (R's base look)",
			idle:    o.unlessDrawn,
		}),
		Flag{
			Name: "title", Type: Text, Value: "TEXT", Commands: drawers,
			Help: "the title, with {step}, {frame}, {errors}, {loss} and {w} filled in; '' for none",
			set:  text(&o.title), idle: o.unlessDrawn,
		},
		Flag{
			Name: "xlim", Type: List, Value: "MIN,MAX", Commands: drawers,
			Help: "the range of the horizontal axis",
			set:  limits(&o.xlim), idle: o.unlessDrawn,
		},
		Flag{
			Name: "ylim", Type: List, Value: "MIN,MAX", Commands: drawers,
			Help: "the range of the vertical axis",
			set:  limits(&o.ylim), idle: o.unlessDrawn,
		},
		Flag{
			Name: "xlabel", Type: Text, Value: "TEXT", Default: "the column's name", Commands: drawers,
			Help: "the label of the horizontal axis",
			set:  label(&o.xlabel), idle: o.unlessDrawn,
		},
		Flag{
			Name: "ylabel", Type: Text, Value: "TEXT", Default: "the column's name", Commands: drawers,
			Help: "the label of the vertical axis",
			set:  label(&o.ylabel), idle: o.unlessDrawn,
		},
		oneOf(&o.legend, Flag{
			Name: "legend", Value: "PLACE", Default: "auto", Commands: drawers,
			Choices: []string{"auto", "none", "top", "bottom", "topleft", "topright", "bottomleft", "bottomright"},
			Help:    "auto, none, top, bottom, topleft, topright, bottomleft or bottomright",
			idle:    o.unlessDrawn,
		}),
		Flag{
			Name: "colors", Type: List, Value: "LIST", Commands: drawers,
			Help: "a colour a class, in class order, by name or as #rrggbb",
			set:  list(&o.colors), idle: o.unlessDrawn,
		},
		Flag{
			Name: "markers", Type: List, Value: "LIST", Commands: readers,
			Choices: []string{"circle", "triangle", "square", "diamond", "cross", "plus", "down", "star", "pentagon", "hexagon", "left", "right"},
			Help:    "a marker a class, in class order: circle, triangle, square, diamond, cross, plus, down, star, pentagon, hexagon, left, right",
			set:     list(&o.markers), idle: o.unlessDrawn,
		},
		Flag{
			Name: "font", Type: Repeated, Value: "FILE", Commands: drawers, Path: InputPath,
			Help: "a font file to try before the built-in and installed fonts; may be repeated",
			set:  o.addFont, idle: o.unlessDrawn,
		},
	)

	add(groupTime,
		Flag{
			Name: "frames", Type: Word, Value: "N", Default: "100", Commands: histories, Choices: []string{"all"},
			Help: "the most frames, or all; a longer history is thinned so that the picture changes evenly",
			set:  o.setFrames, idle: first(o.unlessManyFrames, o.beside("at")),
		},
		Flag{
			Name: "at", Type: List, Value: "STEPS", Commands: histories, Choices: []string{"last"},
			Help: "the steps to show or list, in place of --frames: 0,5,last",
			set:  o.setAt, idle: first(o.unlessStepsShown, o.beside("frames")),
		},
		Flag{
			Name: "side-by-side", Commands: sequences,
			Help: "put the frames on one sheet in a PNG, SVG or PDF",
			set:  turnOn(&o.sideBySide), idle: o.unlessSheet,
		},
		Flag{
			Name: "interval", Type: Word, Value: "TIME", Commands: animations,
			Help: "the time of a frame, at least 20ms",
			set:  duration(&o.interval, gifout.MinInterval), idle: first(o.unlessAnimated, o.beside("duration")),
		},
		Flag{
			Name: "duration", Type: Word, Value: "TIME", Default: "about 10s, at most 1s a frame", Commands: animations,
			Help: "the time of the whole animation",
			set:  duration(&o.duration, gifout.MinInterval), idle: first(o.unlessAnimated, o.beside("interval")),
		},
		Flag{
			Name: "hold", Type: Word, Value: "TIME", Default: "2s", Commands: animations,
			Help: "extra time on the last frame",
			set:  duration(&o.hold, 0), idle: o.unlessAnimated,
		},
		Flag{
			Name: "loop", Type: Integer, Value: "N", Default: "0", Commands: animations,
			Help: "the number of plays; 0 is for ever",
			set:  integer(&o.loop, 0, gifout.MaxPlays), idle: o.unlessLooping,
		},
		Flag{
			Name: "max-size", Type: Word, Value: "SIZE", Commands: animations,
			Help: "use fewer frames until the animation fits in this size: 2MB, 500KB",
			set:  o.setMaxSize, idle: o.unlessAnimated,
		},
	)

	add(groupOutput,
		Flag{
			Name: "output", Short: "o", Type: Repeated, Value: "FILE", Default: "COMMAND.gif", Commands: all, Path: OutputPath,
			Help: "a file to write, by extension: gif, png, svg, pdf, html, mp4, csv, json, md, tex; dir/%03d.png for a file a frame; - for CSV on standard output; may be repeated",
			set:  o.addOutput,
		},
		Flag{
			Name: "force", Commands: all,
			Help: "let a text output replace a file that plaanim did not write",
			set:  turnOn(&o.force), idle: o.unlessTextOutput,
		},
		Flag{
			Name: "json", Commands: all,
			Help: "print the summary as JSON",
			set:  turnOn(&o.json), idle: first(o.unlessStdoutFree, o.beside("markdown")),
		},
		Flag{
			Name: "markdown", Commands: all,
			Help: "print the Markdown that embeds each picture, in place of the summary",
			set:  turnOn(&o.markdown), idle: first(o.unlessDrawn, o.unlessStdoutFree, o.beside("json")),
		},
		Flag{
			Name: "quiet", Short: "q", Commands: all,
			Help: "print no summary, notes or progress",
			set:  turnOn(&o.quiet),
		},
	)
	return flags
}
