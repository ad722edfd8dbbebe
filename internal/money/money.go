// Package money writes an amount of minor units, such as cents, as people read it.
package money

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
)

// MaxDecimals is the most that FormatDecimals takes.
const MaxDecimals = 9

// isoDecimals corrects the library by ISO 4217. Its table (CLDR 32) says how prices are rounded, not what the minor
// unit is, so it has no decimals for the first group, and it is older than the second.
var isoDecimals = map[string]int{
	"AFN": 2, "ALL": 2, "AMD": 2, "GYD": 2, "IQD": 3, "IRR": 2, "KPW": 2, "LAK": 2, "LBP": 2, "MMK": 2, "MNT": 2,
	"MUR": 2, "PKR": 2, "RSD": 2, "SLL": 2, "SOS": 2, "SYP": 2, "TZS": 2, "UZS": 2, "YER": 2,

	"MRU": 2, "SLE": 2, "UYW": 4, "VED": 2, "VES": 2, "XAD": 2, "XCG": 2, "ZWG": 2,
}

// disputed are the currencies whose minor unit depends on who is asked, by a factor of 100.
var disputed = []string{
	"ISK", "MGA", "UGX", // Stripe departs from ISO 4217.
	"CLP", "CVE", "IDR", // Adyen does, and for ISK.
	"COP", "HUF", // SumUp does.
	"BEF", "BYB", "GRD", "MRO", "PTE", "ROL", "STD", "TMM", "TPE", "ZMK", "ZWD", // Withdrawn; the tables differ.
}

// unitless are metals, units of account and test codes, which have no minor unit.
var unitless = strings.Fields("XAG XAU XBA XBB XBC XBD XDR XFO XFU XPD XPT XSU XTS XUA XXX")

// Format writes minor units of an ISO 4217 currency, such as "6,000.00 USD". It gives the code and no symbol, since
// many currencies share one. It doesn't guess where a Disputed currency has its point: "500 minor units of ISK".
func Format(minorUnits int64, code string) (string, error) {
	code, decimals, err := lookUp(code)
	switch {
	case err != nil:
		return "", err
	case Disputed(code):
		return number(minorUnits, 0) + " minor units of " + code, nil
	}
	return number(minorUnits, decimals) + " " + code, nil
}

// FormatDecimals is Format for a provider that is known to count a currency with so many decimals.
func FormatDecimals(minorUnits int64, code string, decimals int64) (string, error) {
	code, _, err := lookUp(code)
	switch {
	case err != nil:
		return "", err
	case decimals < 0 || decimals > MaxDecimals:
		return "", fmt.Errorf("the decimals must be from 0 to %d, not %d", MaxDecimals, decimals)
	}
	return number(minorUnits, int(decimals)) + " " + code, nil
}

// Disputed reports whether payment providers disagree on a currency's minor unit.
func Disputed(code string) bool { return slices.Contains(disputed, strings.ToUpper(code)) }

func lookUp(given string) (code string, decimals int, err error) {
	code = strings.ToUpper(given)
	if decimals, corrected := isoDecimals[code]; corrected {
		return code, decimals, nil
	}
	unit, err := currency.ParseISO(given)
	switch {
	case err != nil:
		return "", 0, fmt.Errorf("%.16q is not a currency; give an ISO 4217 code such as EUR", given)
	case slices.Contains(unitless, code):
		return "", 0, fmt.Errorf("%s has no minor unit; give a currency such as EUR", code)
	}
	decimals, _ = currency.Standard.Rounding(unit)
	return code, decimals, nil
}

// number works on the digits, because the library's formatter goes through a float.
func number(units int64, decimals int) string {
	digits, negative := strings.CutPrefix(strconv.FormatInt(units, 10), "-")
	digits = strings.Repeat("0", max(0, decimals+1-len(digits))) + digits
	point := len(digits) - decimals
	if decimals > 0 {
		digits = digits[:point] + "." + digits[point:]
	}
	for at := point - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}
