package historyfile_test

import (
	"context"
	"log"
	"os"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// Li Hang's three points.
var points = &learn.Data{
	Features: []string{"x1", "x2"}, Label: "y", Classes: []string{"-1", "1"},
	X: []float64{3, 3, 4, 3, 1, 1}, Y: []float64{1, 1, 0},
}

func ExampleWrite() {
	ctx := context.Background()
	history, err := learn.Train(ctx, points, learn.Perceptron{}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	options := historyfile.Options{Steps: []int{0, 1, history.Steps()}}
	if err := historyfile.Write(ctx, os.Stdout, historyfile.Markdown, history, options); err != nil {
		log.Fatal(err)
	}
	// Output:
	// | step | row | w0 | w1 | w2 | slope | intercept | errors |
	// | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
	// | 0 |  | 0 | 0 | 0 |  |  | 3 |
	// | 1 | 1 | 1 | 3 | 3 | -1 | -0.3333333 | 1 |
	// | 7 | 3 | -3 | 1 | 1 | -1 | 3 | 0 |
}

func ExampleWriteRuns() {
	ctx := context.Background()
	var runs []historyfile.Run
	for _, learner := range []learn.Learner{learn.Perceptron{}, learn.Pocket{Steps: 1, Order: learn.Cyclic}} {
		history, err := learn.Train(ctx, points, learner, learn.Options{})
		if err != nil {
			log.Fatal(err)
		}
		runs = append(runs, historyfile.Run{Name: history.Name, History: history})
	}
	if err := historyfile.WriteRuns(ctx, os.Stdout, historyfile.CSV, runs, historyfile.Options{Steps: []int{7}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// run,step,row,w0,w1,w2,pocket.w0,pocket.w1,pocket.w2,slope,intercept,errors
	// Perceptron,7,3,-3,1,1,,,,-1,3,0
	// Pocket,1,1,1,3,3,1,3,3,-1,-0.3333333333333333,1
}
