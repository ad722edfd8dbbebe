package provider

// ForgetKey makes the next send with this idempotency key a new effect, as at the end of a real provider's retention.
func (p *Provider) ForgetKey(key string) { p.locked(func() { delete(p.keys, key) }) }
