package datafile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The words that logs name their columns with, each between spaces.
const (
	biasWords         = " b bias biases intercept const constant ones 偏置 截距 常数 常数项 "
	weightWords       = " w weight weights kernel coef coefs coeff coefficient theta θ beta β ω slope m k 权重 权值 系数 斜率 "
	counterWords      = " step steps epoch epochs iter iters iteration iterations it round update updates 迭代 迭代次数 轮次 轮数 步 步数 "
	squaredErrorWords = " mse rmse mae sse rss "
	measureWords      = " loss cost objective error errors err mistakes misclassified acc accuracy auc precision recall score metric likelihood loglik nll logloss bce" +
		" lr rate eta η momentum decay grad gradient dw db dj dtheta delta norm time seconds elapsed row batch train training val valid validation test" +
		" 损失 损失函数 代价 误差 错误 错误数 错误率 准确率 学习率 梯度 误分类点 "
	// measureNames are measures only as a whole name.
	measureNames = " i j l n t y r2 f1 l1 l2 ll ein eout e_in e_out j(theta) j(θ) j(w) l(w) j(w,b) l(w,b) "
)

func among(words, word string) bool { return strings.Contains(words, " "+word+" ") }

// A columnName is a name in a log's header, taken apart: "fc.weight[0][1]" has
// the words fc and weight, and the indexes 0 and 1.
type columnName struct {
	whole   string
	words   []string
	indexes []int
}

var namePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+|\p{Lu}?\p{Ll}+|\pL+`) })

func parseName(name string) columnName {
	name = norm.NFKC.String(name) // w₁ is w1
	n := columnName{whole: fold(name)}
	for _, part := range namePart().FindAllString(name, -1) {
		if index, err := strconv.Atoi(part); err == nil {
			n.indexes = append(n.indexes, index)
		} else {
			n.words = append(n.words, strings.ToLower(part))
		}
	}
	return n
}

func (n columnName) stem() string { return strings.Join(n.words, " ") }

func (n columnName) has(words string) bool {
	return slices.ContainsFunc(n.words, func(word string) bool { return among(words, word) })
}

func (n columnName) endsIn(words string) bool {
	return n.words != nil && among(words, n.words[len(n.words)-1])
}

func (n columnName) isBias() bool { return n.endsIn(biasWords) && !n.isLog() }

// isLog reports whether the column counts or measures, and so is no weight.
func (n columnName) isLog() bool {
	return among(measureNames, n.whole) || n.has(counterWords) || n.has(squaredErrorWords) || n.has(measureWords)
}

// isPlaceholder reports whether the name is one that pandas or R makes up: 0, V1, X1 or [,1].
func isPlaceholder(name string) bool {
	return allDigits(strings.Trim(name, "[,]")) && name != "" || len(name) > 1 && (name[0] == 'V' || name[0] == 'X') && allDigits(name[1:])
}

// termKey spells alike the names that programs give a term: a², a^2 and I(a^2); a·b, a b and a:b.
func termKey(name string) string {
	if inner, ok := strings.CutPrefix(name, "I("); ok {
		name = inner
	}
	var key strings.Builder
	raised := false
	for _, r := range strings.ReplaceAll(name, "**", "^") {
		digit := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r)
		switch {
		case digit >= 0 && !raised:
			key.WriteString("^" + strconv.Itoa(digit))
		case digit >= 0:
			key.WriteString(strconv.Itoa(digit))
		case r == '^' || unicode.IsLetter(r) || unicode.IsDigit(r):
			key.WriteRune(r)
		}
		raised = digit >= 0
	}
	return fold(key.String())
}

// isPlainWord reports whether a shell and a list would both leave name as it is.
func isPlainWord(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' && r != '.' })
}

// isWeightZero reports whether the name is like w0, θ0 or x0.
func (n columnName) isWeightZero() bool {
	return slices.Equal(n.indexes, []int{0}) && (n.endsIn(weightWords) || n.stem() == "x")
}
