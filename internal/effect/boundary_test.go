package effect

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// kindFields are the names by which code could tell one kind of effect from another. Those of the protocols come from
// the API types, so that a new one is covered with no change here.
func kindFields() []string {
	names := []string{
		"Mail", "Merge", "Strategic", "ChangeCreate", "ChangeMerge", "ChangeStrategic", "ChangeDelete", "ChangeHTTP",
	}
	for _, holder := range []any{v1alpha1.Effect{}, v1alpha1.RenderedEffect{}, v1alpha1.ProviderSpec{}} {
		for field := range reflect.TypeOf(holder).Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			hasField := func(p Protocol) bool { return p.Name() == name || ProviderField(p) == name }
			if slices.ContainsFunc(protocols, hasField) {
				names = append(names, field.Name)
			}
		}
	}
	return names
}

// kindsNamed finds a Go file's uses of those fields, and of this package's kinds. It goes by name, and not by type.
func kindsNamed(name string, source []byte) (found []string, err error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	fields, called := kindFields(), map[ast.Expr]bool{}
	for node := range ast.Preorder(file) {
		if call, isCall := node.(*ast.CallExpr); isCall {
			called[call.Fun] = true
		}
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector || called[selector] {
			continue
		}
		whole := selector.Sel.Name
		if owner, isName := selector.X.(*ast.Ident); isName {
			whole = owner.Name + "." + whole
		}
		// These names are common, so they count only after these qualifiers.
		qualified := []string{"effect.Kubernetes", "change.Create", "change.Delete", "part.Change"}
		if slices.Contains(fields, selector.Sel.Name) || slices.Contains(qualified, whole) {
			found = append(found, files.Position(selector.Pos()).String()+": "+whole)
		}
	}
	return found, nil
}

func TestOnlyEffectAndConnectorNameAKindOfEffect(t *testing.T) {
	g, root := NewWithT(t), os.DirFS("../..")
	inTemplate := regexp.MustCompile(`\{\{[^}]*\.(` + strings.Join(kindFields(), "|") + `)\b`)
	var found []string
	checked := 0
	check := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "internal/effect", name == "internal/connector":
			return fs.SkipDir
		case entry.IsDir(), strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		switch {
		case err != nil:
		case strings.HasSuffix(name, ".go"):
			var uses []string
			uses, err = kindsNamed(name, source)
			found, checked = append(found, uses...), checked+1
		case strings.HasSuffix(name, ".html") && inTemplate.Match(source):
			found = append(found, name+": "+string(inTemplate.Find(source)))
		}
		return err
	}
	for _, folder := range []string{"cmd", "controllers", "internal"} {
		g.Expect(fs.WalkDir(root, folder, check)).To(Succeed())
	}
	g.Expect(checked).To(BeNumerically(">", 100))
	g.Expect(found).To(BeEmpty(), "call a function of package effect that takes any kind, or add one")
}

func TestTheSearchFindsAKind(t *testing.T) {
	const source = `package p
var _ = []any{spec.Effect.SMTP != nil, provider.Spec.HTTP.URL, effect.HTTP, change.Create, client.Create(), a.Merge()}`
	NewWithT(t).Expect(kindsNamed("p.go", []byte(source))).To(HaveLen(4))
}
