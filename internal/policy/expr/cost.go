package expr

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

const (
	// bytesPerStep is for text that is decoded or copied. Comparing or searching it is far quicker.
	bytesPerStep        = 10
	scannedBytesPerStep = 200
	// stepsPerResultValue covers what follows an expression: copying, encoding and hashing each value of its result.
	stepsPerResultValue = 8
	stepsPerParse       = 10
	stepsPerTimeZone    = 200
	// maxRepeat is the most that a regular expression's {n} can multiply it by.
	maxRepeat = 1000
)

// costFunc is an upper bound on the steps of a call, from its operands. A method's receiver is the first.
type costFunc func(operands []ref.Val) int64

// costOf is nil for a function whose work doesn't depend on its operands.
func costOf(function string, operands []ast.Expr) costFunc {
	switch function {
	case operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.NotStrictlyFalse,
		operators.Conditional, operators.Index, operators.OptIndex, operators.OptSelect,
		operators.Subtract, operators.Multiply, operators.Divide, operators.Modulo, operators.Negate,
		"dyn", "type", "first", "last", "or", "orValue", "value", "hasValue", "optional.of", "optional.ofNonZeroValue":
		return nil
	case operators.Equals, operators.NotEquals,
		operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals, "startsWith", "endsWith":
		return func(o []ref.Val) int64 { return compareCost(o[0], o[1]) }
	case operators.In:
		return func(o []ref.Val) int64 { return searchCost(o[1], o[0]) }
	case operators.Add:
		// Lists are joined without a copy.
		return func(o []ref.Val) int64 { return (textBytes(o[0]) + textBytes(o[1])) / bytesPerStep }
	case "size":
		return func(o []ref.Val) int64 { return textBytes(o[0]) / bytesPerStep }
	case "cel.@mapInsert":
		// The first operand is the map that a loop is building.
		return func(o []ref.Val) int64 { return length(o[1]) }
	case "contains":
		return func(o []ref.Val) int64 { return (textBytes(o[0]) + textBytes(o[1])) / scannedBytesPerStep }
	case "indexOf", "lastIndexOf":
		return func(o []ref.Val) int64 {
			return linearCost(o) + textBytes(o[0])*textBytes(o[1])/scannedBytesPerStep
		}
	case "matches", "find", "findAll":
		if isLiteral(operands[1]) {
			return matchCost
		}
		return computedMatchCost
	case "replace":
		return replaceCost
	case "split":
		return func(o []ref.Val) int64 { return linearCost(o) + occurrences(o[0], o[1]) }
	case "join":
		return func(o []ref.Val) int64 { return linearCost(o) + length(o[0])*textBytes(o[len(o)-1])/bytesPerStep }
	case "format":
		return func(o []ref.Val) int64 { return stepsPerResultValue * linearCost(o) }
	case "sets.contains", "sets.intersects":
		return func(o []ref.Val) int64 { return pairsCost(o[0], o[1]) }
	case "sets.equivalent":
		return func(o []ref.Val) int64 { return 2 * pairsCost(o[0], o[1]) }
	case "distinct":
		return func(o []ref.Val) int64 { return pairsCost(o[0], o[0]) / 2 }
	case "sort", "@sortByAssociatedKeys":
		return func(o []ref.Val) int64 { return weight(o[len(o)-1], scannedBytesPerStep) * log2(length(o[0])) }
	case "slice":
		return func(o []ref.Val) int64 { return min(length(o[0]), max(0, whole(o[2])-whole(o[1]))) }
	case "lists.range":
		return func(o []ref.Val) int64 { return whole(o[0]) }
	case "quantity", "isQuantity":
		return quantityCost
	case "timestamp", "duration", "url", "isURL", "semver", "isSemver", "validate", moneyFunction:
		return func(o []ref.Val) int64 { return stepsPerParse * linearCost(o) }
	case "getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek",
		"getHours", "getMinutes", "getSeconds", "getMilliseconds":
		return func(o []ref.Val) int64 { return linearCost(o) + stepsPerTimeZone*int64(len(o)-1) }
	default:
		return linearCost
	}
}

func linearCost(operands []ref.Val) (steps int64) {
	for _, operand := range operands {
		steps += weight(operand, bytesPerStep)
	}
	return steps
}

// compareCost is for a comparison, which ends with the smaller value, and at once if the lengths differ.
func compareCost(left, right ref.Val) int64 {
	if optional, isOptional := left.(*types.Optional); isOptional {
		return weight(optional, scannedBytesPerStep)
	}
	if items := length(left); items > 0 && items == length(right) {
		return 2 * weight(left, scannedBytesPerStep)
	}
	return min(textBytes(left), textBytes(right)) / scannedBytesPerStep
}

func searchCost(collection, wanted ref.Val) int64 {
	if _, isList := collection.(traits.Lister); isList {
		return max(1, length(collection)) * weight(wanted, scannedBytesPerStep)
	}
	return textBytes(wanted) / scannedBytesPerStep
}

// pairsCost is for comparing every item of one list with every item of another.
func pairsCost(left, right ref.Val) int64 {
	leftWeight, rightWeight := weight(left, scannedBytesPerStep), weight(right, scannedBytesPerStep)
	return leftWeight + rightWeight + min(length(left)*rightWeight, length(right)*leftWeight)
}

func matchCost(operands []ref.Val) int64 {
	return (1 + textBytes(operands[0])/bytesPerStep) * (1 + textBytes(operands[1])/4)
}

// computedMatchCost assumes the worst of a pattern that a request may have chosen. It is compiled at every call.
func computedMatchCost(operands []ref.Val) int64 {
	steps := matchCost(operands) + stepsPerParse*textBytes(operands[1])
	if occurrences(operands[1], types.String("{")) > 0 {
		return steps * maxRepeat
	}
	return steps
}

func replaceCost(operands []ref.Val) int64 {
	count := occurrences(operands[0], operands[1])
	if len(operands) > 3 && whole(operands[3]) > 0 {
		count = min(count, whole(operands[3]))
	}
	return linearCost(operands) + count*textBytes(operands[2])/bytesPerStep
}

// quantityCost includes the exponent, since arithmetic on 1e999999999 writes out every digit.
func quantityCost(operands []ref.Val) int64 {
	text, _ := operands[0].(types.String)
	digits := int64(len(text))
	if at := strings.LastIndexAny(string(text), "eE"); at >= 0 {
		exponent, _ := strconv.ParseInt(string(text[at+1:]), 10, 32)
		digits += max(exponent, -exponent)
	}
	digits = min(digits, MaxSteps)
	return stepsPerParse + digits*digits/bytesPerStep
}

// rangeCost is for starting a loop, which puts the keys of a map in order.
func rangeCost(items ref.Val) int64 {
	if _, isMap := items.(traits.Mapper); isMap {
		return length(items) * log2(length(items)) / 2
	}
	return 0
}

func resultCost(value ref.Val) int64 {
	var size measure
	size.add(value, MaxSteps/stepsPerResultValue)
	return size.values*stepsPerResultValue + size.bytes/bytesPerStep
}

// weight is the steps that it takes to visit all of a value.
func weight(value ref.Val, bytesEach int64) int64 {
	var size measure
	size.add(value, MaxSteps)
	return min(size.values+size.bytes/bytesEach, MaxSteps+1)
}

type measure struct{ values, bytes int64 }

// add stops once it has counted more values than the limit.
func (m *measure) add(value ref.Val, limit int64) {
	m.values++
	m.bytes += textBytes(value)
	switch value := value.(type) {
	case *types.Optional:
		if value.HasValue() {
			m.add(value.GetValue(), limit)
		}
	case sortedMap:
		m.addJSON(value.native, limit)
	case traits.Mapper:
		for keys := value.Iterator(); m.values <= limit && keys.HasNext() == types.True; {
			key := keys.Next()
			m.add(key, limit)
			m.add(value.Get(key), limit)
		}
	case traits.Lister:
		for items := value.Iterator(); m.values <= limit && items.HasNext() == types.True; {
			m.add(items.Next(), limit)
		}
	}
}

// addJSON measures a variable's native value, which avoids sorting the keys of its maps.
func (m *measure) addJSON(value any, limit int64) {
	m.values++
	if m.values > limit {
		return
	}
	switch value := value.(type) {
	case string:
		m.bytes += int64(len(value))
	case []any:
		for _, item := range value {
			m.addJSON(item, limit)
		}
	case map[string]any:
		for key, field := range value {
			m.values, m.bytes = m.values+1, m.bytes+int64(len(key))
			m.addJSON(field, limit)
		}
	}
}

// length is zero for anything but a list or a map.
func length(value ref.Val) int64 {
	switch value := value.(type) {
	case types.Int, types.Double, types.Bool, types.String, types.Bytes:
		return 0
	case traits.Sizer:
		return whole(value.Size())
	default:
		return 0
	}
}

func textBytes(value ref.Val) int64 {
	switch value := value.(type) {
	case types.String:
		return int64(len(value))
	case types.Bytes:
		return int64(len(value))
	default:
		return 0
	}
}

// whole is zero for anything but a positive int.
func whole(value ref.Val) int64 {
	number, _ := value.(types.Int)
	return max(0, int64(number))
}

func occurrences(text, part ref.Val) int64 {
	haystack, _ := text.(types.String)
	needle, _ := part.(types.String)
	return int64(strings.Count(string(haystack), string(needle)))
}

func log2(n int64) int64 { return int64(bits.Len64(uint64(n))) }
