package main

// timed is a feature with a command line for a small input and one for a large.
type timed struct{ name, small, large string }

// inputs are the command lines that make the large inputs. No test uses their seed.
func inputs() []string {
	return []string{
		"data demo:separable --rows 100000 --margin 0.01 --seed 77 -o separable.csv",
		"data demo:noisy --rows 100000 --seed 77 -o noisy.csv",
		"data demo:noisy --rows 1000000 --seed 77 -o million.csv",
		"data demo:line --rows 100000 --seed 77 -o line.csv",
		"data demo:circles --rows 10000 --seed 77 -o circles.csv",
		"data demo:blobs --rows 10000 --class-count 10 --seed 77 -o ten.csv",
		"data demo:noisy --rows 10000 --seed 77 -o noisy10k.csv",
		"data demo:noisy --rows 1000 --seed 77 -o noisy1k.csv",
		"data demo:sine --rows 10000 --seed 77 -o sine.csv",
		"logistic demo:noisy --solver sgd --steps 9999 --seed 77 -o steps.csv",
		"pla -o short.csv -o few/%02d.png",
		"logistic demo:noisy --solver sgd --size 1920x1080 --frames 200 --seed 77 -o many/%03d.png",
	}
}

func tables() []table {
	return []table{
		{"100x20.csv", 100, 20, 2},
		{"100000x20.csv", 100_000, 20, 2},
		{"100000x20y.csv", 100_000, 20, 0},
		{"2000x100y.csv", 2000, 100, 0},
		{"2000x1000y.csv", 2000, 1000, 0},
		{"2000x100.csv", 2000, 100, 3},
		{"2000x1000.csv", 2000, 1000, 3},
		{"240x100.csv", 240, 100, 12},
		{"240x1000.csv", 240, 1000, 12},
		{"10classes.csv", 1000, 2, 10},
		{"100classes.csv", 1000, 2, 100},
	}
}

func cases() []timed {
	const sgd = "logistic --solver sgd --seed 77 --frames all"
	return []timed{
		{"pla", "pla", "pla million.csv"},
		{"pocket", "pocket", "pocket million.csv"},
		{"linreg", "linreg", "linreg line.csv"},
		{"logistic", "logistic", "logistic noisy.csv"},
		{"Newton", "logistic --solver newton", "logistic million.csv --solver newton"},
		{"SGD", "logistic --solver sgd", "logistic noisy.csv --solver sgd --steps 1000000"},
		{"softmax", "softmax demo:blobs", "softmax ten.csv"},
		{"ova", "ova --combine hard", "ova ten.csv --combine hard"},
		{"ovo", "ovo", "ovo ten.csv"},
		{"svm", "svm demo:noisy", "svm noisy.csv"},
		{"svm by SMO", "svm noisy1k.csv", "svm noisy10k.csv"},
		{"optimizer", "linreg demo:valley --optimizer adam", "logistic noisy.csv --optimizer adam"},
		{"lasso", "linreg --l1 5", "linreg 100000x20y.csv --l1 1000"},
		{"dual", "pla --dual", "pla noisy10k.csv --dual"},
		{"repeat", "pla --order shuffle --repeat 2000", "pocket noisy1k.csv --repeat 2000"},
		{"sweep", "linreg demo:sine --solver exact --sweep degree=0..9", "linreg sine.csv --solver exact --sweep degree=0..9"},
		{"sweep by descent", "logistic --sweep l2=1e-2..1e2", "logistic noisy10k.csv --sweep l2=1e-2..1e2"},
		{"sweep of cost", "svm demo:noisy --sweep cost=0.01..100", "svm noisy1k.csv --sweep cost=0.01..100"},
		{"folds", "logistic --folds 10", "logistic noisy.csv --folds 10"},
		{"overlay", "compare demo:noisy pla logistic svm --overlay", "compare noisy.csv pocket linreg logistic --overlay"},
		{"degree", "logistic demo:circles --degree 2", "logistic circles.csv --degree 6"},
		{"20 features", "pla 100x20.csv", "pla 100000x20.csv"},
		{"replay", "replay demo:notes --weights short.csv", "replay demo:noisy --seed 77 --weights steps.csv --frames all"},
		{"compare", "compare demo:noisy pla pocket linreg logistic", "compare noisy.csv pla pocket linreg logistic"},
		{"losses", "losses --one-by-one", "losses --one-by-one --size 1920x1080 --scale 2"},
		{"data", "data demo:blobs -o out.png", "data million.csv -o out.png"},
		{"gif", "gif few/*.png -o out.gif", "gif many/*.png -o out.gif"},
		{"explain", "pla --explain", "logistic noisy.csv --solver sgd --rate 0.1 --explain"},
		{"loss", "logistic --panels data,loss", "logistic noisy.csv --solver sgd --steps 1000000 --panels data,loss"},
		{"weights", "linreg --panels data,weights", "linreg line.csv --panels data,weights"},
		{"proof", "pla --panels data,proof", "pla separable.csv --panels data,proof"},
		{"parts", "ovo --panels data,parts", "ovo ten.csv --panels data,parts"},
		{"surface", "linreg --panels surface", "logistic noisy.csv --panels surface"},
		{"worksheet", "pla --explain --worksheet --size A4 --side-by-side -o out.pdf", "logistic demo:noisy --rows 40 --solver sgd --rate 1 --steps 20 --explain --worksheet --size A4 --side-by-side -o out.pdf"},
		{"mathematics", "pla --show equation", sgd + " --show equation --title '$E_{in}=${loss:.3f}'"},
		{"Chinese", "pla --lang zh", sgd + " --lang zh --size 16:9"},
		{"size", "pla --scale 2", sgd + " --size 1920x1080"},
		{"PNG series", "pla -o out/%02d.png", sgd + " -o out/%04d.png"},
		{"SVG series", "pla -o out/%02d.svg", sgd + " -o out/%04d.svg"},
		{"PDF", "pla -o out.pdf", "pla noisy.csv -o out.pdf"},
		{"sheet", "pla --side-by-side -o out.pdf", "pla noisy.csv --side-by-side --scale 2 -o out.png"},
		{"HTML", "pla -o out.html", sgd + " -o out.html"},
		{"MP4", "pla -o out.mp4", sgd + " -o out.mp4"},
		{"max-size", "pla --max-size 20KB", sgd + " --max-size 1MB"},
		{"long hold", "pla --hold 0 -o out.mp4", "pla --hold 10m -o out.mp4"},
		{"CSV", "pla -o out.csv", "logistic --solver sgd --steps 1000000 -o out.csv"},
		{"JSON", "pla -o out.json", "logistic --solver sgd --steps 1000000 -o out.json"},
		{"Markdown, LaTeX", "pla -o out.md -o out.tex", "logistic --solver sgd --steps 100000 -o out.md -o out.tex"},
		{"10× rows", "pla noisy.csv", "pla million.csv"},
		{"10× features, least squares", "linreg 2000x100y.csv --solver exact", "linreg 2000x1000y.csv --solver exact"},
		{"10× features, linreg", "linreg 2000x100y.csv", "linreg 2000x1000y.csv"},
		{"10× features, softmax", "softmax 2000x100.csv", "softmax 2000x1000.csv"},
		{"10× features, ova", "ova 2000x100.csv", "ova 2000x1000.csv"},
		{"10× features, ovo", "ovo 240x100.csv", "ovo 240x1000.csv"},
		{"10× classes, softmax", "softmax 10classes.csv -o out.csv", "softmax 100classes.csv -o out.csv"},
		{"10× classes, ova", "ova 10classes.csv -o out.csv", "ova 100classes.csv -o out.csv"},
		{"10× classes, ovo", "ovo 10classes.csv -o out.csv", "ovo 100classes.csv -o out.csv"},
		{"10× runs", "pocket --steps 100 --repeat 2000", "pocket --steps 100 --repeat 20000"},
		{"10× steps", "logistic --solver sgd --steps 100000", "logistic --solver sgd --steps 1000000"},
		{"10× frames", sgd + " --steps 999", sgd + " --steps 9999"},
	}
}
