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
		"logistic demo:noisy --solver sgd --steps 9999 --seed 77 -o steps.csv",
		"pla -o short.csv -o few/%02d.png",
		"logistic demo:noisy --solver sgd --size 1920x1080 --frames 200 --seed 77 -o many/%03d.png",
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
		{"degree", "logistic demo:circles --degree 2", "logistic circles.csv --degree 6"},
		{"20 features", "pla narrow.csv", "pla wide.csv"},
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
		{"size", "pla --scale 2", sgd + " --size 1920x1080"},
		{"PNG series", "pla -o out/%02d.png", sgd + " -o out/%04d.png"},
		{"SVG series", "pla -o out/%02d.svg", sgd + " -o out/%04d.svg"},
		{"PDF", "pla -o out.pdf", "pla noisy.csv -o out.pdf"},
		{"sheet", "pla --side-by-side -o out.pdf", "pla noisy.csv --side-by-side --scale 2 -o out.png"},
		{"HTML", "pla -o out.html", sgd + " -o out.html"},
		{"MP4", "pla -o out.mp4", sgd + " -o out.mp4"},
		{"max-size", "pla --max-size 20KB", sgd + " --max-size 1MB"},
		{"CSV", "pla -o out.csv", "logistic --solver sgd --steps 1000000 -o out.csv"},
		{"JSON", "pla -o out.json", "logistic --solver sgd --steps 1000000 -o out.json"},
		{"Markdown, LaTeX", "pla -o out.md -o out.tex", "logistic --solver sgd --steps 100000 -o out.md -o out.tex"},
		{"10× rows", "pla noisy.csv", "pla million.csv"},
		{"10× steps", "logistic --solver sgd --steps 100000", "logistic --solver sgd --steps 1000000"},
		{"10× frames", sgd + " --steps 999", sgd + " --steps 9999"},
	}
}
