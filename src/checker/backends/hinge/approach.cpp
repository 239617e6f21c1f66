// Where a witness lies among the link's cells (lemma `approach`). For a named link, its approach must be in a cell, and
// its point in that cell's closure. Then every score between the two, the point aside, is in the cell and has the
// cell's report. Rules are applied to the scores just beside the point, on the way to the approach.
#include <algorithm>
#include <set>

#include "backend.hpp"
#include "risks.hpp"

namespace lovasz::checker {
namespace {

/// The magnitudes m_0..m_k of a score, all multiplied by its denominator. Requires that the score lies in the simplex.
Integers magnitudes_in(const Simplex& simplex, const Scaled& u, const char* name) {
  Integers m = {u.denominator};
  for (const Step step : simplex) m.push_back(step.sign * u.numerators[step.coordinate]);
  require(std::is_sorted(m.rbegin(), m.rend()) && m.back() >= 0, "the ", name, " is not in the simplex");
  return m;
}

/// A witness's point and approach, as magnitudes in its simplex.
struct Segment {
  Simplex simplex;
  Integers point, approach;
  std::size_t bits;
};

/// Stands in for a cell, and tests each of its inequalities at the two ends of the segment only. So no vertex is ever
/// listed, and a witness can be checked at any k. For a named link, it counts as empty once it loses the approach. For
/// rules it stands for the scores just beside the point, where an inequality goes by the approach only if it is 0 at
/// the point.
struct Probe {
  const Segment* segment;
  Work* work;
  bool is_beside_point;
  bool touches_point = true;

  bool narrow(const Inequality& inequality) {
    inequality.charge(*work, inequality.u.empty() ? 2 : 2 + segment->simplex.size() / 8, segment->bits);
    const Integer at_point = inequality.at(segment->point, segment->simplex);
    if (is_beside_point && at_point != 0) return at_point > 0;
    touches_point = touches_point && at_point >= 0;
    return inequality.at(segment->approach, segment->simplex) >= (inequality.strict ? 1 : 0);
  }
};

/// Whether the link could give more than one report at the magnitudes m (lemma `ties`). `keeps` has the j of each cell
/// that holds m and reports v_j. If m_j = m_{j+1}, the score also lies in another simplex, whose v_j is different.
bool has_choice(const Integers& m, const std::set<int>& keeps, const HingeBackend& hinge) {
  const auto splits_a_tie = [&m](int j) { return j > 0 && m[j] == (j + 1 < std::ssize(m) ? m[j + 1] : 0); };
  // A score with a tie lies in several simplices, and local rules may differ between those.
  for (int j = 1; hinge.link().has_local_rules() && j < std::ssize(m); ++j) {
    if (splits_a_tie(j)) return true;
  }
  return keeps.size() > 1 || std::ranges::any_of(keeps, splits_a_tie) || (hinge.tightening && m.back() == 0);
}

}  // namespace

Json HingeBackend::check_approach(const Json& witness, const Scaled& point, const Scaled& approach) {
  const std::string& report = as_text(field(witness, "report"));
  const Simplex simplex = as_simplex(field(witness, "simplex"), problem.f.k);
  const Segment segment{simplex, magnitudes_in(simplex, point, "point"), magnitudes_in(simplex, approach, "approach"),
                        std::max(point.bits(), approach.bits())};
  std::set<int> keeps;
  bool gives_report = false;
  link().for_each_cell(
      simplex, Probe{&segment, &work, link().name == "rules"}, [&](const Probe& cell, const Outcome* outcome) {
        if (!outcome) return;
        keeps.insert(outcome->keep);
        if (gives_report || !cell.touches_point) return;
        work.spend(4 * simplex.size());
        const Signs r = outcome->in(simplex);
        const std::string signs = tightening ? text(tightening->replacement(pack(r), simplex)) : text(r);
        gives_report = report == outcome->other_name.value_or(judge.name_of(signs));
      });
  require(gives_report, "no cell with the report ", shown(report),
          " holds the approach and has the point in its closure");
  const bool ties = has_choice(segment.approach, keeps, *this);
  require(as_flag(field(witness, "ties")) == ties, "the link has ", ties ? "a" : "no", " choice at the approach");
  cite(finding, {"link-cells", "approach", "ties"});

  Json repeated = {{"simplex", witness["simplex"]}, {"ties", ties}};
  // Where the reports that could be optimal are few, a reader can confirm the minimum from a list of their risks.
  const Risks risks(problem.f, field(witness, "distribution"), work);
  if (CertainLabels::uncertain(risks.p).size() <= 2) repeated["candidates"] = CertainLabels(risks).written();
  return repeated;
}

}  // namespace lovasz::checker
