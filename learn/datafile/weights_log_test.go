package datafile_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

// Each log holds the steps 1, 2, 3 and -4, 5, 6.5, with the bias first.
func TestLogsOfTwoFeatures(t *testing.T) {
	d := mustRead(t, "age,unit cost,k\n1,2,p\n2,1,q\n3,3,p\n4,1,q\n", options{}).Data
	for name, text := range map[string]string{
		"numbered from 0":     "epoch,w0,w1,b,loss\n0,2,3,1,0.9\n1,5,6.5,-4,0.2\n",
		"Keras":               "epoch,accuracy,bias_0,kernel_0_0,kernel_1_0,learning_rate,loss,val_accuracy,val_loss\n0,.5,1,2,3,.1,.7,.5,.7\n1,.9,-4,5,6.5,.1,.2,.8,.3\n",
		"PyTorch":             "step,fc1.weight[0][0],fc1.weight[0][1],fc1.bias[0],gradNorm,trainLoss\n1,2,3,1,9,9\n2,5,6.5,-4,8,8\n",
		"Andrew Ng":           "iter\tθ₀\tθ₁\tθ₂\tJ\n0\t1\t2\t3\t7\n1\t-4\t5\t6.5\t6\n",
		"attributes":          "self.w0,self.w1,self.w2\n1,2,3\n-4,5,6.5\n",
		"betas":               "b0,b1,b2,R2\n1,2,3,0.1\n-4,5,6.5,0.9\n",
		"gradients too":       "i,w1,w2,b,dw1,dw2,db\n0,2,3,1,7,7,7\n1,5,6.5,-4,8,8,8\n",
		"the mistaken point":  "k,x1,x2,y,w1,w2,b\n1,9,9,1,2,3,1\n2,8,8,-1,5,6.5,-4\n",
		"Chinese":             "迭代次数,误分类点,权重1,权重2,偏置,损失\n1,x1,2,3,1,5\n2,x3,5,6.5,-4,4\n",
		"R's names":           "\"\",\"X.Intercept.\",\"unit.cost\",\"age\",\"cost\"\n\"1\",1,3,2,9\n\"2\",-4,6.5,5,8\n",
		"R's placeholders":    "V1,V2,V3\n1,2,3\n-4,5,6.5\n",
		"R's print":           "[1] 1 2 3\n[1] -4.0  5.0  6.5\n",
		"prefixed features":   "w_unit_cost,w_age,intercept,time\n3,2,1,0.1\n6.5,5,-4,0.2\n",
		"scikit-learn":        "coef_0,coef_1,intercept_,score\n2,3,1,0.5\n5,6.5,-4,0.9\n",
		"an unknown extra":    "w1,w2,bias,foo,when\n2,3,1,7,noon\n5,6.5,-4,8,night\n",
		"a column of arrays":  ",epoch,w,b\n0,1,[2. 3.],1\n1,2,[5.  6.5],-4\n",
		"a column of tensors": "w,b\n\"tensor([[2., 3.]], requires_grad=True)\",tensor([1.])\n\"tensor([[5., 6.5]], requires_grad=True)\",tensor([-4.])\n",
		"tensors":             "tensor([1., 2., 3.], requires_grad=True)\ntensor([-4.0000,  5.0000,\n         6.5000], grad_fn=<SubBackward0>)\n",
		"a list of arrays":    "[array([1., 2., 3.]), array([-4. ,  5. ,  6.5])]\n",
		"numpy 2's scalars":   "[np.float64(1.0), np.float64(2.0), np.float64(3.0)]\n[np.float64(-4.0), np.float64(5.0), np.float64(6.5)]\n",
		"column vectors":      "[[1.]\n [2.]\n [3.]]\n[[-4. ]\n [ 5. ]\n [ 6.5]]\n",
		"an f-string":         "Training with lr=0.1\nEpoch [1/2], Loss: 0.9, w = [2. 3.], b = 1\nEpoch [2/2], Loss: 2e-1, w = [5.0e+00 6.5e+00], b = -4\nDone.\n",
		"JSON lines":          "{\"epoch\": 1, \"w\": [2, 3], \"b\": 1}\n{\"epoch\": 2, \"w\": [5, 6.5], \"b\": -4}\n",
		"dictionaries":        "[{'b': 1, 'w1': 2, 'w2': 3}, {'b': -4, 'w1': 5, 'w2': 6.5}]\n",
	} {
		h, err := readWeights(text, d, weightOptions{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := allWeights(h); !slices.Equal(got, []float64{1, 2, 3, -4, 5, 6.5}) || h.StepNumber(1) != 1 {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestLogsOfOtherShapes(t *testing.T) {
	const named = "u,v,k\n1,2,cat\n2,1,dog\n3,3,hen\n"
	nine := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	for _, c := range []struct {
		data, text string
		options    weightOptions
		want       []float64
	}{
		{curve, "m,c\n2,1\n", weightOptions{}, nine[:2]},
		{curve, "k,b\n2,1\n", weightOptions{}, nine[:2]},
		{curve, "epoch,w,b,mse\n0,2,1,22\n", weightOptions{}, nine[:2]},
		{curve, "(Intercept),I(a^2),a\n1,3,2\n", weightOptions{}, nine[:3]},
		{curve, "1,a,a^2\n1.0,2,3\n", weightOptions{}, nine[:3]},
		{curve, "7,2,1\n", weightOptions{Columns: []string{"3", "2"}}, nine[:2]},
		{curve, "[2.] 1\n", weightOptions{Columns: []string{"2", "1"}}, nine[:2]},
		{twoClasses, "w1,w2\n1,2\n", weightOptions{NoBias: true}, []float64{0, 1, 2}},
		{named, "hen_b,hen_u,hen_v,dog_v,dog_u,dog_b,cat_w1,cat_w2,cat_b,loss\n7,8,9,6,5,4,2,3,1,0\n", weightOptions{}, nine},
		{named, "w_0_0,w_0_1,w_1_0,w_1_1,w_2_0,w_2_1,b_0,b_1,b_2\n2,3,5,6,8,9,1,4,7\n", weightOptions{}, nine},
		{named, "step 0: kernel=[[2,5,8],[3,6,9]] bias=[1,4,7]\n", weightOptions{}, nine},
		{named, "[[[1,2,3],[4,5,6],[7,8,9]]]\n", weightOptions{}, nine},
		// The mean of a is 2, and its deviation √(2/3).
		{curve, "b,w\n0,1\n", weightOptions{Standardized: true}, []float64{-2 * math.Sqrt(1.5), math.Sqrt(1.5)}},
	} {
		h, err := readWeights(c.text, mustRead(t, c.data, options{Task: datafile.Either}).Data, c.options)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := allWeights(h); !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-14 }) {
			t.Errorf("%q: %v", c.text, got)
		}
	}
}

// rows returns a file of 30 rows with the features u and v.
func rows(label func(u, v int) int) string {
	text := "u,v,k\n"
	for i := range 30 {
		text += fmt.Sprintf("%d,%d,%d\n", i%6, i/6, label(i%6, i/6))
	}
	return text
}

func TestLogsInDoubt(t *testing.T) {
	halves := rows(func(u, v int) int { return min((u+v)/5, 1) })
	for _, c := range []struct{ data, text, want string }{
		{twoClasses, "epoch,alpha,beta,gamma,J,val_loss,mse\n0,1,2,3,4,5,6\n", "--columns alpha,beta,gamma\n"},
		{twoClasses, "w1,w2,w3\n1,2,3\n", "--columns w1,w2,w3\n"},
		{twoClasses, "a,b,c\n1,2,3\n", "--columns"},
		{twoClasses, "w1,w2,threshold\n1,2,3\n", "--columns"},
		{twoClasses, "w1,w3,b\n1,2,3\n", "--columns b,w1,w3\n"},
		{twoClasses, "w1,w2,best_w1,best_w2,b\n1,2,3,4,5\n", "--columns"},
		{twoClasses, "const,a,b,c\n1,2,3,4\n", "--columns"},
		{twoClasses, "my first,$second,third\n1,2,3\n", "--columns 1,2,3\n"},
		{twoClasses, "w0,w1,loss\n1,2,3\n", "2 weights"},
		{twoClasses, "[1. 2.] 3\n[4. 5.] 6\n", "--columns 1,2,3\n"},
		{twoClasses, "[(array([1., 2.]), 3), (array([4., 5.]), 6)]\n", "--columns"},
		{twoClasses, "epoch 1 0.5 0.25\nepoch 2 0.7 0.5\n", "--columns"},
		{twoClasses, "0 .1 .2\n1 .2 .2\n2 .3 .2\n3 .4 .2\n4 .5 .2\n", "--columns 2,3\n"},
		{twoClasses, "[1. 2. ... 3.]\n", "shortened"},
		{twoClasses, "1,2,3,4,5,6\n", "--degree 2 or --combine soft"},
		{twoClasses, ",s0,s1,s2\nconst,1,2,3\na,4,5,6\nb1,7,8,9\nc,1,1,1\n", "transpose"},
		{curve, "a1,a2\n1,2\n", "--columns"},
		{"x,k\n1,1.5\n2,2.5\n3,4.5\n", "a,b\n1,2\n", "--columns"},
		{halves, "1 1 -5.5\n", "--columns 3,1,2 if it is"},
		{halves, "1 1 -1\n1 1 -4.5\n", "--columns 3,1,2 if it is"},
		{rows(func(u, _ int) int { return u/2 + 1 }), "b,w1,w2\n-5,1,1\n", "--positive or --classes"},
	} {
		_, err := readWeights(c.text, mustRead(t, c.data, options{Task: datafile.Either}).Data, weightOptions{})
		if err == nil || !strings.Contains(err.Error()+"\n", c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestWeightsSayRegression(t *testing.T) {
	for _, c := range []struct {
		data, text string
		options    weightOptions
	}{
		{"x,y\n1,3\n2,5\n3,7\n", "b,w\n0,0\n", weightOptions{}},
		{rows(func(u, _ int) int { return u }), "b,w1,w2\n0.1,1,0\n", weightOptions{}},
		{rows(func(u, _ int) int { return u }), "b,w1,w2,mse\n9,9,9,1\n", weightOptions{}},
		{rows(func(u, _ int) int { return u }), "b,w1,w2\n9,9,9\n", weightOptions{Loss: "squared"}},
	} {
		h, err := readWeights(c.text, mustRead(t, c.data, options{Task: datafile.Either}).Data, c.options)
		if err != nil || h.Model.Rule != learn.Value || h.Data.Classes != nil {
			t.Errorf("%q: %v", c.text, err)
		}
	}
}

func TestLogTakesItsLossAndStepNumbers(t *testing.T) {
	d := mustRead(t, twoClasses, options{}).Data
	h, err := readWeights("epoch,b,w1,w2\n0,0,0,0\n100,0,0,0\n250,0,3,-4\n", d, weightOptions{Loss: "hinge", L2: 2, Zero: new(learn.ZeroMistake)})
	must(t, err)
	// Every margin is at least 1 at the end, so the loss is the penalty alone.
	if start, end := h.Evaluate(h.Weights(0), d), h.Evaluate(h.Weights(2), d); start != (learn.Score{Errors: 4, Loss: 1}) || end.Loss != 25.0/4 || h.StepNumber(2) != 250 {
		t.Errorf("from %+v to %+v at step %d", start, end, h.StepNumber(2))
	}
}

func FuzzPrintedWeights(f *testing.F) {
	for _, text := range []string{"[[1, 2, 3]]", "w=[1 2], b=3", "w,b\n[1 2],3\n", "w_0_0,w_0_1,b_0\n1,2,3\n", "step,row,w0,w1,w2,errors,loss\n0,,1,2,3,2,1\n", "p_w,p_b,q_w,q_b\n1,2,3,4\n"} {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, noBias bool) {
		for _, data := range []string{twoClasses, threeClasses, curve} {
			d := mustRead(t, data, options{Task: datafile.Either}).Data
			if h, err := readWeights(text, d, weightOptions{NoBias: noBias}); err == nil && len(h.Weights(h.Steps())) != h.Model.Rows()*h.Model.Width() {
				t.Errorf("%d weights under %+v", len(h.Weights(0)), h.Model)
			}
		}
	})
}
