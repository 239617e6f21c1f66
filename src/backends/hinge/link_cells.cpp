// From cheap to dear: a lemma with a witness in closed form; then faces with one, two or three free coordinates, where
// counterexamples are small enough to read; then every obligation on the whole cube. Under a condition on p only the
// last of these finds witnesses. The lemmas are about f's own losses, and the faces serve every target.
#include "link_cells.hpp"

#include <algorithm>
#include <set>

#include "known_witnesses.hpp"
#include "lovasz/backends/hinge/tightening.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/prove/calibration.hpp"
#include "obligations.hpp"

namespace lovasz {
namespace {

/// For a plain modular f, whatever holds of a ratio of regrets holds coordinate by coordinate, and so for all positive
/// weights. Weights of 1 keep the linear programs well scaled.
SetFunction with_unit_weights(const SetFunction& f) {
  std::vector<Rational> weights(f.k());
  for (int i = 0; i < f.k(); ++i) weights[i] = sgn(f(std::vector{i}, Label(f.k(), 1)));
  return SetFunction::weighted(std::move(weights));
}

class HingeCells final : public LinkCells {
 public:
  HingeCells(const SetFunction& f, const Classification& classification, const CalibrationOptions& options, Link link,
             bool bound_only)
      : f_(f),
        is_zero_(classification.zero),
        link_(std::move(link)),
        tight_(options.tight),
        bound_only_(bound_only),
        cube_(Face::whole(f.k())),
        question_(f, classification.claim.modular, options.target.value_or(Target::abstain), options.given),
        searched_(&question_) {
    if (tight_) tighten();
    // Laying the rules out finds any score that they leave unmatched.
    if (link_.kind() == Link::Kind::rules && !ends_in_a_match()) layout();
    // Both of f's own losses have all of its symmetry, so the layout is the same for either.
    if (!options.target && !abstains()) question_.target = Target::binary;
    require_reports_of_target();
    if (question_.target.own() && question_.modular && f.plain() && !f.exchangeable() && options.given.empty())
      searched_ = &rescaled_.emplace(with_unit_weights(f), true, question_.target, options.given);
  }

  Json statement() const override {
    Json link = encode(link_);
    if (tightening_) link["tight"] = encode(*tightening_);
    return statement_of(std::move(link), encode(question_.target), question_.given);
  }

  std::optional<Bound> shortcut(Worst& worst) override {
    const std::optional<OwnLoss> own = question_.target.own();
    if (bound_only_ && bound_for_every_f()) return bound_for_every_f();
    if (is_zero_ && (own == Target::abstain || (own && link_.kind() == Link::Kind::sign)))
      return Bound{Bound::Method::zero, 0};

    std::optional<Bound> lemma;
    if (question_.given.empty() && !tight_) {
      if (own) lemma = lemma_with_witness(*own, worst);
      if (bound_only_ && lemma) return lemma;
      search_faces(lemma, worst);
    }
    if (bound_only_ && own && !worst.refuted) {
      const Rational free_of_f = largest_chain_bound(layout(), *own);
      if (free_of_f > worst.constant) worst = {{free_of_f}};
    }
    // A small problem is proved case by case, so that its verdict rests on fewer lemmas.
    return f_.k() > limit::case_by_case ? lemma : std::nullopt;
  }

  std::unique_ptr<NamedObligations> obligations(Measure measure) override {
    return obligations_on(measure == Measure::ratio ? *searched_ : question_, link_, tight_, cube_, layout());
  }

 private:
  std::optional<Bound> bound_for_every_f() const {
    const std::optional<Rational> constant = link_.constant_for_every_f();
    if (!constant || tight_ || question_.target.own() != Target::abstain) return std::nullopt;
    return Bound{link_.uses_gaps() ? Bound::Method::wide_gap : Bound::Method::largest_share, *constant};
  }

  /// The bound that a lemma gives, if any. `worst` gets a witness in closed form, if one is known.
  std::optional<Bound> lemma_with_witness(OwnLoss loss, Worst& worst) const {
    const bool modular = question_.modular;
    if (link_.kind() == Link::Kind::sign && modular) {
      worst = {{2 / abstain_multiple(loss)}, attain_modular_bound(f_)};
      return Bound{Bound::Method::modular, worst.constant};
    }
    if (link_.kind() == Link::Kind::sign && f_.plain()) worst = {{0, true}, refute_sign(f_)};
    // Each coordinate is a problem of its own, so a face with one free coordinate attains this.
    if (link_.kind() == Link::Kind::threshold && modular)
      return Bound{Bound::Method::modular, std::max<Rational>(1 / (1 - link_.tau()), 2 / (1 + link_.tau()))};
    std::optional<Bound> lemma = bound_for_every_f();
    if (lemma && link_.uses_gaps()) {
      if (auto witness = attain_wide_gap_bound(f_, modular, link_)) worst = {{lemma->constant}, std::move(witness)};
    }
    return lemma;
  }

  void search_faces(const std::optional<Bound>& lemma, Worst& worst) const {
    // On a face, gap-near has about k cells of k conditions each.
    constexpr int largest_gap_near = 64;
    if (link_.kind() == Link::Kind::gap_near && f_.k() > largest_gap_near) return;
    // On a face, each cell has a condition for every earlier rule, so a long list is quicker on the whole cube.
    constexpr std::size_t many_rules = 100;
    if (link_.rules().size() > many_rules && f_.k() <= limit::asymmetric_rules) return;
    for (int free = 1; free <= std::min(3, f_.k() - 1); ++free) {
      for (const Face& face : some_faces(question_.symmetry, free)) {
        if (worst.is_final() || (lemma && worst.constant == lemma->constant)) return;
        const Layout on_face = lay_out(link_, face, question_.symmetry_on(face));
        search(*obligations_on(*searched_, link_, false, face, on_face), worst);
      }
    }
  }

  bool ends_in_a_match() const {
    return !link_.rules().empty() && link_.rules().back().conditions.empty() && !link_.rules().back().is_local();
  }

  void tighten() {
    if (f_.k() > (f_.plain() ? limit::tight_calibration_plain : limit::tight_calibration)) {
      throw PastLimit("calibrating a tight link is limited to k <= {}, or {} for a label-dependent function",
                      limit::tight_calibration_plain, limit::tight_calibration);
    }
    const Tightening tightening(f_);
    layout_ = lay_out(link_, cube_, question_.symmetry, &tightening);
    tightening_ = tightening.proof();
  }

  const Layout& layout() {
    if (f_.k() > limit::obligations) {
      throw PastLimit("this needs every cell of the link, which is limited to k <= {}; {}", limit::obligations,
                      bound_for_every_f() ? worded("`bound_only` gives an upper bound at any k") : "try a smaller k");
    }
    if (!layout_) layout_ = lay_out(link_, cube_, question_.symmetry);
    return *layout_;
  }

  bool abstains() {
    if (tight_) return ever_abstains(layout());
    if (link_.kind() == Link::Kind::sign) return false;
    const Simplex simplex = Simplex::standard(f_.k());
    const auto names_abstention = [&](const Rule& rule) { return report_of(rule.outcome, simplex).abstains(); };
    return link_.apply(Score(f_.k())).abstains() ||
           (std::ranges::any_of(link_.rules(), names_abstention) && ever_abstains(layout()));
  }

  void require_reports_of_target() {
    if (question_.target.matrix() == nullptr) {
      require_reports_of_signs(link_);
      if (question_.target.own() == Target::abstain || !abstains()) return;
      throw BadInput("this link abstains, so the {} loss cannot judge it; use `target` abstain",
                     question_.target.name());
    }
    std::set<std::string> reports;
    for (const PlacedPiece& placed : layout()) {
      for (const Placement& at : *placed.placements) reports.insert(placed.name(at));
    }
    for (const std::string& report : reports) question_.report_named(report);
  }

  const SetFunction& f_;
  bool is_zero_;
  Link link_;
  bool tight_;
  bool bound_only_;
  Face cube_;
  HingeQuestion question_;
  /// The question with f's weights set to 1, where that has the same constants and witnesses.
  std::optional<HingeQuestion> rescaled_;
  const HingeQuestion* searched_;
  std::optional<TighteningProof> tightening_;
  std::optional<Layout> layout_;
};

}  // namespace

std::unique_ptr<LinkCells> hinge_cells(const SetFunction& f, const Classification& classification,
                                       const CalibrationOptions& options, const Link& link, bool bound_only) {
  return std::make_unique<HingeCells>(f, classification, options, for_the_hinge(link), bound_only);
}

}  // namespace lovasz
