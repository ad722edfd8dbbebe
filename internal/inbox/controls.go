package inbox

import "net/http"

// controlsPage is what people have put in place besides the platform team's rules.
type controlsPage struct {
	Freezes freezesPart
	Grants  grantsPart
}

func showControls(w http.ResponseWriter, r *http.Request, s *session) error {
	return renderControls(w, r, s, nil)
}

func renderControls(w http.ResponseWriter, r *http.Request, s *session, alert *problem) error {
	var p controlsPage
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	if p.Freezes, err = loadFreezes(r, s, f.Namespace); err != nil {
		return err
	}
	if p.Grants, err = loadGrants(r.Context(), s); err != nil {
		return err
	}
	render(w, r, s, page{Template: "controls", Section: "controls", Title: "Controls", Alert: alert, Body: p})
	return nil
}
