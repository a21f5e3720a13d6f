package content

// Normalize applies the rules of the scheme with this name to the opaque path
// b[start:], in place. The path's escapes are normal already.
func Normalize(b []byte, start int, scheme string) []byte {
	switch path := b[start:]; scheme {
	case "mailto":
		lowerDomains(path)
	case "urn":
		lowerNID(path)
	case "tel":
		return b[:start+dropSeparators(path)]
	}
	return b
}

// HasNormalRules reports whether Normalize can change a path in the scheme with this name.
func HasNormalRules(scheme string) bool {
	return scheme == "mailto" || scheme == "urn" || scheme == "tel"
}
