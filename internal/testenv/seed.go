package testenv

import "flag"

// SeedProperties makes rapid draw the same cases on every run, and leave no
// files behind. Call it from TestMain; -rapid.seed=N still tries others.
func SeedProperties() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
