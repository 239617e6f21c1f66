// What any surrogate learns, in words: its embedded loss, its optima and its affine pieces.
#include <algorithm>

#include "phrases.hpp"

namespace lovasz::phrases {
namespace {

std::string embedded_table(const found::Formulas& formulas, const found::Embedded& embedded) {
  constexpr int most_in_full = 32;
  const bool by_orbit = embedded.essential_count > most_in_full && embedded.orbits.size() < embedded.essential_count;
  Rows rows{{"score"}};
  for (const std::string& label : formulas.labels) rows[0].push_back("y = " + name_text(label));
  if (by_orbit) rows[0].emplace_back("reports like it");
  for (const found::Embedded::Report& report :
       by_orbit || embedded.essential.empty() ? embedded.orbits : embedded.essential) {
    std::vector<std::string>& row = rows.emplace_back(1, point_text(report.point));
    for (const Rational& loss : report.losses) row.push_back(loss.get_str());
    if (by_orbit) row.push_back(report.size.value().get_str());
  }
  return fmt::format("The embedded loss, with a score for each report{}:\n", by_orbit ? " up to symmetry" : "") +
         first_rows(std::move(rows));
}

std::string essential_sentence(const found::Embedded& embedded) {
  return fmt::format("The surrogate embeds a loss with {}.\n", counted(embedded.essential_count, "essential report"));
}

std::string optimal_scores_text(const found::LeastRisks::OfSurrogate& optima) {
  found::Names scores;
  for (const Score& u : optima.optimal) scores.push_back(point_text(u));
  if (!optima.optimal_count)
    return fmt::format("The optimal corners were too costly to count{}\n{}",
                       scores.empty() ? "." : ". This is one optimal score:", in_lines(scores));
  const auto& count = *optima.optimal_count;
  return fmt::format("Of the corners of its chambers, {} optimal{}:\n{}",
                     count == 1 ? "this is" : fmt::format("{} with different losses are", count),
                     scores.size() < count ? ", among them" : "", in_lines(scores));
}

std::string distribution_text(const found::Shares& p) {
  const bool even = std::ranges::all_of(p, [&](const auto& entry) { return entry.second == p.begin()->second; });
  return even && p.size() > 8 ? fmt::format("equal weights on {} labels", p.size()) : weights_text(p, "on");
}

}  // namespace

std::string heading_of(const found::Formulas& formulas) {
  return fmt::format("{}{}, and scores of dimension {}\n{}", formulas.title ? printable(*formulas.title) + ": " : "",
                     counted(formulas.labels.size(), "label"), formulas.dimension,
                     formulas.as_typed ? printable(*formulas.as_typed) + '\n' : "");
}

std::string text_of(const Subject& subject, const found::Embedded& embedded) {
  return essential_sentence(embedded) + '\n' + embedded_table(subject.formulas.value(), embedded);
}

std::string text_of(const Subject& subject, const found::WhatItLearns& all) {
  std::string text = essential_sentence(all.reports);
  if (const auto& multiple = all.reports.multiple) {
    text += fmt::format("That is {}the {} loss.\n",
                        multiple->factor == 1 ? "" : fmt::format("{} times ", multiple->factor), multiple->target);
  } else {
    text += "That is no multiple of a target that has a name.\n";
  }
  text += '\n' + embedded_table(subject.formulas.value(), all.reports);
  return text + any_link_text(subject, all.any_link);
}

std::string text_of(const Subject& /*subject*/, const found::LeastRisks& risks) {
  std::string text = fmt::format("At {}, the surrogate's least risk is {}.\n{}", distribution_text(risks.distribution),
                                 with_decimal(risks.surrogate.risk), optimal_scores_text(risks.surrogate));
  if (risks.target) text += target_text(*risks.target);
  if (!risks.at_point) return text;
  return text + fmt::format("At u = {} the surrogate's risk is {}, a regret of {}.\n",
                            point_text(risks.at_point->point), with_decimal(risks.at_point->risk),
                            with_decimal(risks.at_point->regret));
}

std::string text_of(const Subject& /*subject*/, const found::Pieces& pieces) {
  std::string sentence =
      fmt::format("At {}, the expected loss has {}, on {}.\n", distribution_text(pieces.distribution),
                  counted(pieces.count, "distinct affine piece"), counted(pieces.chambers, "chamber"));
  if (pieces.pieces.empty()) return sentence;
  Rows rows{{"around the score", "the expected loss is"}};
  for (const auto& [offset, gradient, point] : pieces.pieces)
    rows.push_back({point_text(point), affine_text(offset, gradient)});
  return sentence + '\n' + aligned(rows);
}

}  // namespace lovasz::phrases
