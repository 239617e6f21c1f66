// The verdicts on f itself: what kind of function it is, and its essential reports; and all verdicts at once.
#include <algorithm>

#include "phrases.hpp"

namespace lovasz {
namespace phrases {
namespace {

std::string kind_of_function(const Subject& subject, const found::Classification& f) {
  if (f.violation) {
    return fmt::format("f is not a polymatroid: {}.{}\n", violation_text(subject, *f.violation),
                       f.submodular ? " It is submodular, though." : "");
  }
  return fmt::format("f is a polymatroid{}, and is {}modular.\n", f.symmetry.flips ? "" : " at every label",
                     f.modular ? "" : "not ");
}

std::string sentence(const found::Embedding& embedding) {
  return fmt::format("The Lovász hinge embeds the structured abstain loss{}.\n",
                     embedding.cases == 0
                         ? ", as it does for every polymatroid"
                         : fmt::format(": they agree on all {} pairs of a report and a label", embedding.cases));
}

std::string sentence(const found::Reports& reports) {
  const Rational& classes = reports.essential_count;
  const Rational essential = reports.report_count - reports.redundant_count;
  const std::string in_classes =
      essential == classes ? ""
                           : fmt::format(", in {} {} with equal losses", classes, classes == 1 ? "class" : "classes");
  return fmt::format("Of the {} reports, {} {} essential{}, and {} {} redundant.\n", reports.report_count, essential,
                     essential == 1 ? "is" : "are", in_classes, reports.redundant_count,
                     reports.redundant_count == 1 ? "is" : "are");
}

std::string orbit_evidence(const found::Reports::Orbit& orbit) {
  if (!orbit.essential) return "never better than " + weights_text(orbit.mixture.value_or(found::Shares()), "of");
  return (orbit.class_size == 1 ? "alone optimal for " : "with its class, alone optimal for ") +
         weights_text(orbit.distribution.value_or(found::Shares()), "on");
}

/// A row for each representative, with its witness.
std::string orbit_table(const found::Reports& reports) {
  if (reports.orbits.empty()) return {};
  const bool by_rule = reports.method == "rule";
  Rows rows{{"report", "orbit", "class", by_rule ? "" : "evidence"}};
  for (const auto& orbit : reports.orbits)
    rows.push_back({orbit.report, orbit.size.get_str(), orbit.essential ? "essential" : "redundant",
                    by_rule ? "" : orbit_evidence(orbit)});
  if (std::ranges::any_of(reports.orbits, [](const auto& orbit) { return orbit.size != 1; }))
    return aligned(rows) + "  Each row stands for its orbit under f's symmetry.\n";
  for (auto& row : rows) row.erase(row.begin() + 1);
  return aligned(rows);
}

}  // namespace

std::string text_of(const Subject& subject, const found::Classification& f) {
  if (f.violation) return kind_of_function(subject, f);
  return kind_of_function(subject, f) + aligned({{"strictly submodular", yes_or_no(f.strictly_submodular.value())},
                                                 {"strictly increasing", yes_or_no(f.strictly_increasing.value())},
                                                 {"loops", f.loops.empty() ? "none" : set_text(subject, f.loops)},
                                                 {"the same for every label", yes_or_no(f.symmetry.flips)},
                                                 {"unchanged by permutations", yes_or_no(f.symmetry.permutations)}});
}

std::string text_of(const Subject& /*subject*/, const found::Reports& reports) {
  if (reports.essential.empty()) return sentence(reports) + orbit_table(reports);
  return sentence(reports) + "The first report of each essential class:\n" + in_lines(reports.essential);
}

std::string text_of(const Subject& subject, const found::Everything& all) {
  std::string verdicts = kind_of_function(subject, all.function);
  if (all.function.violation) return verdicts;
  const auto add = [&]<class Finding>(const found::Part<Finding>& part, const char* what) {
    if (const auto* open = std::get_if<found::Undecided>(&part)) {
      verdicts += fmt::format("The {}{} undecided: {}.\n", open->link.value_or(""), what, printable(open->undecided));
    } else {
      verdicts += sentence(std::get<Finding>(part));
    }
    return std::get_if<Finding>(&part);
  };
  add(all.embedding.value(), "embedding is");
  const found::Reports* reports = add(all.reports.value(), "essential reports are");
  add(all.regions.value(), "linearity regions are");
  std::string details;
  for (const auto& part : all.links) {
    if (const found::Calibration* link = add(part, " link is")) details += '\n' + evidence(*link, true);
  }
  if (reports != nullptr && !reports->orbits.empty()) details += "\nThe reports:\n" + orbit_table(*reports);
  return verdicts + details + any_link_text(subject, all.any_link) +
         "\nThe independent checker confirmed each verdict.\n";
}

}  // namespace phrases

std::string violation_text(const found::Subject& subject, const found::Classification::Violation& violation) {
  const auto& terms = violation.terms;
  // The terms are the two sides of an inequality, each of one or two values.
  const auto side = [&](std::span<const found::Classification::Term> part) {
    std::vector<std::string> calls;
    Score values;
    for (const auto& [set, value] : part) {
      calls.push_back(fmt::format("{}({})", violation.label ? "f_y" : "f", phrases::set_text(subject, set)));
      values.push_back(value);
    }
    return fmt::format("{} = {}", fmt::join(calls, " + "), fmt::join(values, " + "));
  };
  const std::string start = fmt::format("it is not {}, as {}", violation.condition,
                                        violation.label ? fmt::format("at the label y = {}, ", *violation.label) : "");
  if (terms.size() == 1) return start + side(terms) + " is not 0";
  return start + side(std::span(terms).first(terms.size() / 2)) + " is less than " +
         side(std::span(terms).last(terms.size() / 2));
}

}  // namespace lovasz
