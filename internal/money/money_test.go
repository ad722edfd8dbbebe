package money_test

import (
	"math"
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/money"
)

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		units      int64
		code, want string
	}{
		{600000, "USD", "6,000.00 USD"}, {600000, "cad", "6,000.00 CAD"}, {0, "eur", "0.00 EUR"},
		{5, "EUR", "0.05 EUR"}, {-5, "EUR", "-0.05 EUR"}, {-99999, "CHF", "-999.99 CHF"},
		{600000, "JPY", "600,000 JPY"}, {0, "JPY", "0 JPY"}, {1250, "KWD", "1.250 KWD"}, {1, "CLF", "0.0001 CLF"},
		{math.MaxInt64, "USD", "92,233,720,368,547,758.07 USD"}, {math.MinInt64, "KWD", "-9,223,372,036,854,775.808 KWD"},
		// The library rounds these to whole units, or doesn't know them.
		{150000, "PKR", "1,500.00 PKR"}, {150000, "rsd", "1,500.00 RSD"}, {1500, "IQD", "1.500 IQD"}, {150, "VES", "1.50 VES"},
		// 5 ISK at Stripe, and 500 by ISO 4217.
		{500, "isk", "500 minor units of ISK"}, {150000, "IDR", "150,000 minor units of IDR"},
	} {
		NewWithT(t).Expect(money.Format(c.units, c.code)).To(Equal(c.want))
	}
}

func TestFormatDecimals(t *testing.T) {
	g := NewWithT(t)
	g.Expect(money.FormatDecimals(500, "isk", 2)).To(Equal("5.00 ISK"))
	g.Expect(money.FormatDecimals(500, "MGA", 0)).To(Equal("500 MGA"))
	g.Expect(money.FormatDecimals(1500000, "USD", 6)).To(Equal("1.500000 USD"))
	for _, decimals := range []int64{-1, 10, math.MaxInt64} {
		g.Expect(money.FormatDecimals(1, "USD", decimals)).Error().To(MatchError(ContainSubstring("from 0 to 9")))
	}
}

func TestWhatIsNoCurrencyIsAnError(t *testing.T) {
	g := NewWithT(t)
	for _, code := range []string{"", "$", "US", "UDS", "USD ", "USDT", "euro", "XXX", "xau", "\x00\x00\x00"} {
		g.Expect(money.Format(1, code)).Error().To(HaveOccurred(), code)
		g.Expect(money.FormatDecimals(1, code, 2)).Error().To(HaveOccurred(), code)
	}
}
