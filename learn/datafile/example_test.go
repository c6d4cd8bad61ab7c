package datafile_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/plaanim/plaanim/learn/datafile"
)

func ExampleRead() {
	const file = `id;mass;height;species
1;4,2;25;cat
2;12,5;41;dog
3;NA;23,5;cat
4;20,1;55,2;dog
`
	table, err := datafile.Read(context.Background(), strings.NewReader(file), "pets.csv", datafile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Features, table.Classes, table.Row(0))
	fmt.Println(strings.Join(table.Notes, "\n"))
	// Output:
	// [mass height] [cat dog] [4.2 25]
	// pets.csv: left out 1 id column: "id"; --features can name it
	// pets.csv: left out 1 row with a missing value in "mass": line 4
}

func ExampleReadWeights() {
	ctx := context.Background()
	table, err := datafile.Read(ctx, strings.NewReader("3,3,1\n4,3,1\n1,1,-1\n"), "points.csv", datafile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	history, err := datafile.ReadWeights(ctx, strings.NewReader("1 3 3\n-3 1 1\n"), "weights.txt", table.Data, datafile.WeightOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for step := range history.Steps() + 1 {
		w := history.Weights(step)
		fmt.Println(w, "errors:", history.Errors(w, history.Data))
	}
	// Output:
	// [1 3 3] errors: 1
	// [-3 1 1] errors: 0
}
