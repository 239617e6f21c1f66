// JSON holds every number exactly, with a decimal beside it. The text gives decimals alone where a fraction is long, as
// Jaccard's risk on masks has thousands of digits.
#include "lovasz/training/scorecard.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "comparison_text.hpp"
#include "exact_field.hpp"
#include "lovasz/io/write/text.hpp"

namespace lovasz {
namespace {

// A link wins if it is so many standard errors ahead of `sign`. Two would let noise through, as it is the best of
// several.
constexpr int errors_to_win = 3;
constexpr int examples_to_win = 10;

double standard_error(const Rational& variance) { return std::sqrt(nearest_double(variance)); }

Json scored_link_fields(const ScoredLink& link) {
  const LinkResult& result = link.result;
  Json fields{{"link", link.title}};
  put_exact(fields, "risk", result.risk);
  put_exact(fields, "abstention_rate", result.abstention_rate);
  put_exact(fields, "error_rate", result.error_rate);
  put_exact(fields, "iou", result.iou);
  put_exact(fields, "iou_at_best", result.iou_at_best);
  put_exact(fields, "difference", result.difference);
  if (result.variance) fields["standard_error"] = standard_error(*result.variance);
  if (link.epsilon) put_exact(fields, "epsilon", *link.epsilon);
  if (!link.on_sigmoids.empty()) fields["on_sigmoids"] = link.on_sigmoids;
  if (result.binary_risk) put_exact(fields, "binary_risk", *result.binary_risk);
  if (result.thresholds) {
    put_exact(fields["threshold"], "lowest", result.thresholds->lowest);
    put_exact(fields["threshold"], "mean", result.thresholds->mean);
    put_exact(fields["threshold"], "highest", result.thresholds->highest);
  }
  return fields;
}

/// With its fraction, if that is short enough to read.
std::string readable_number(const Rational& x) {
  constexpr std::size_t longest = 24;
  const std::size_t digits = mpz_sizeinbase(x.get_num_mpz_t(), 10) + mpz_sizeinbase(x.get_den_mpz_t(), 10);
  return digits <= longest ? with_decimal(x) : "about " + decimal(x, 10);
}

std::string percentage(const Rational& rate) { return decimal(100 * rate) + '%'; }

std::string ignored_in_words(const Scorecard& card) {
  if (!card.ignored) return "";
  std::string text =
      fmt::format("Ignored: {} of the {}.", card.ignored->coordinates, counted(card.coordinates, "coordinate"));
  if (card.ignored->examples > 0)
    text += fmt::format(" That leaves {} empty, with a loss of 0.", counted(card.ignored->examples, "example"));
  return text + '\n';
}

std::string advice_on(const Scorecard& card) {
  if (const ScoredLink* winner = card.winner()) {
    return fmt::format("Of these links, {} has the least abstain risk that is clearly below that of sign.\n",
                       printable(winner->title));
  }
  if (std::ranges::all_of(card.links, [](const ScoredLink& link) { return link.title == "sign"; })) return "";
  if (card.examples < examples_to_win) return "These are too few examples to tell whether a link beats sign.\n";
  return fmt::format("No link here beats sign by more than {} standard errors.\n", errors_to_win);
}

std::string best_in_words(const Scorecard& card) {
  if (card.best().result.risk < card.abstaining_risk) return advice_on(card);
  return advice_on(card) + (card.links.size() > 1 ? "None of them does better" : "This link does no better") +
         " than to abstain on everything.\n";
}

std::string difference_in_words(const ScoredLink& link) {
  if (link.title == "sign") return "-";
  const LinkResult& result = link.result;
  return (sgn(result.difference) > 0 ? "+" : "") + decimal(result.difference, 2) +
         (result.variance ? fmt::format(" ({:.2g})", standard_error(*result.variance)) : "");
}

std::string iou_in_words(const LinkResult& result) {
  const std::string lowest = decimal(result.iou);
  const std::string highest = decimal(result.iou_at_best);
  return lowest == highest ? lowest : lowest + " to " + highest;
}

std::string links_compared(const Scorecard& card) {
  std::vector<std::vector<std::string>> rows{{card.tight ? "link, tightened" : "link", "abstain risk", "against sign",
                                              "binary risk", "abstentions", "errors", "IoU"}};
  for (const ScoredLink& link : card.links) {
    const LinkResult& result = link.result;
    rows.push_back({printable(link.title), readable_number(result.risk), difference_in_words(link),
                    result.binary_risk ? readable_number(*result.binary_risk) : "-", percentage(result.abstention_rate),
                    result.abstention_rate == 1 ? "-" : percentage(result.error_rate), iou_in_words(result)});
  }
  rows.push_back({"(abstain on all)", readable_number(card.abstaining_risk), "-", "-", "100%", "-", "-"});
  return aligned(rows) +
         "\nAgainst sign is the difference in abstain risk, with its paired standard error.\n"
         "Abstentions are a share of all coordinates, and errors a share of those predicted.\n"
         "IoU is a mean over examples, and runs from every abstention wrong to every one right.\n"
         "The abstain risk is not IoU. A link is for those who can leave coordinates open: for a full mask, take "
         "sign.\n";
}

/// Over the classes that are a label or predicted somewhere.
Rational mean_iou(const std::vector<Overlap>& classes) {
  Rational sum;
  for (const auto& [both, either] : classes) sum += ratio(both, std::max<long>(either, 1));
  return sum / std::ranges::count_if(classes, [](const Overlap& one) { return one.either > 0; });
}

Json softmax_fields(const Scorecard& card) {
  Json fields{{"present", card.present}};
  put_exact(fields, "mean_iou", mean_iou(card.classes));
  for (const auto& [both, either] : card.classes) {
    Json one = Json::object();
    if (either > 0) put_exact(one, "iou", ratio(both, either));
    fields["classes"].push_back(std::move(one));
  }
  return fields;
}

std::string classes_compared(const Scorecard& card) {
  std::vector<std::vector<std::string>> rows{{"class", "IoU"}};
  for (const auto& [both, either] : card.classes)
    rows.push_back({fmt::to_string(rows.size() - 1), either > 0 ? decimal(ratio(both, either)) : "-"});
  rows.push_back({"mean", decimal(mean_iou(card.classes))});
  return aligned(rows) + "\nIoU is that of the most probable class, over all examples as one set.\n";
}

std::string risk_in_words(const Scorecard& card) {
  const std::string examples = fmt::format("{} with k {} {}", counted(card.examples, "example"),
                                           card.coordinates == card.examples * card.k ? "=" : "up to", card.k);
  if (card.classes.empty())
    return fmt::format("The hinge risk is {}, on {}.\n", readable_number(card.hinge_risk), examples);
  return fmt::format("The Lovász-softmax risk is {}, on {}, as a mean over {}.\n", readable_number(card.hinge_risk),
                     examples,
                     card.present ? "the classes present" : fmt::format("all {} classes", card.classes.size()));
}

/// On a mask a threshold can be tiny, and its sigmoids need more places to be told from 1/2.
std::string sigmoid_band(const Rational& threshold) {
  constexpr int most_places = 12;
  const double upper = 1 / (1 + std::exp(-threshold.get_d()));
  int places = 4;
  while (places < most_places && upper > 0.5 && (upper - 0.5) * std::pow(10, places) < 1) ++places;
  return fmt::format("{:.{}f} to {:.{}f}", 1 - upper, places, upper, places);
}

std::string thresholds_compared(const Scorecard& card) {
  std::vector<std::vector<std::string>> rows{
      {"link", "epsilon", "lowest t", "mean t", "highest t", "the mean, on sigmoids"}};
  for (const ScoredLink& link : card.links) {
    if (!link.result.thresholds) continue;
    const auto& [lowest, mean, highest] = *link.result.thresholds;
    rows.push_back({link.title, link.epsilon ? link.epsilon->get_str() : "1/(2k)", decimal(lowest), decimal(mean),
                    decimal(highest), sigmoid_band(mean)});
  }
  if (rows.size() == 1) return "";
  return fmt::format("\nThese links pick a threshold t for each example, and abstain on logits from -t to t{}:\n\n{}",
                     card.tight ? ", before tightening" : "", aligned(rows));
}

using perceptron::losses;
using Runs = std::vector<perceptron::Run>;

std::string runs_tabulated(const Runs& runs) {
  std::vector<std::vector<std::string>> rows{{"run", "updates"}};
  for (const perceptron::MarginLoss& loss : losses) rows[0].emplace_back(loss.name);
  rows[0].emplace_back("weights, bias first");
  for (const auto& [weights, updates, risks] : runs) {
    auto& row = rows.emplace_back(std::vector{fmt::to_string(rows.size()), fmt::to_string(updates)});
    for (const double risk : risks) row.push_back(fmt::format("{:#.4g}", risk));
    row.push_back(fmt::format("{: .3f}", fmt::join(weights, " ")));
  }
  for (std::size_t loss = 0; loss < losses.size(); ++loss) rows[perceptron::pick(runs, loss) + 1][2 + loss] += " *";
  return aligned(rows);
}

}  // namespace

std::string meaning_on_sigmoids(const Link& link) {
  if (link.kind() != Link::Kind::threshold && link.kind() != Link::Kind::bep) return "";
  return fmt::format(
      "{} compares |logit| with {}, so it abstains {} from {}. The usual cut at one half is the link sign.",
      link.name(), link.tau().get_str(), link.kind() == Link::Kind::bep ? "on a row with any sigmoid" : "on sigmoids",
      sigmoid_band(link.tau()));
}

void Tangents::append(const Tangents& later) {
  values.insert(values.end(), later.values.begin(), later.values.end());
  gradients.insert(gradients.end(), later.gradients.begin(), later.gradients.end());
  kinks.insert(kinks.end(), later.kinks.begin(), later.kinks.end());
}

const ScoredLink& Scorecard::best() const {
  return *std::ranges::min_element(links, {},
                                   [](const ScoredLink& link) -> const Rational& { return link.result.risk; });
}

const ScoredLink* Scorecard::winner() const {
  const ScoredLink* found = nullptr;
  for (const ScoredLink& link : links) {
    const LinkResult& result = link.result;
    const bool is_clear = examples >= examples_to_win && sgn(result.difference) < 0 && result.variance &&
                          result.difference * result.difference > errors_to_win * errors_to_win * *result.variance;
    if (is_clear && (found == nullptr || result.risk < found->result.risk)) found = &link;
  }
  return found;
}

Status Scorecard::status() const {
  if (undecided) return Status::undecided;
  return comparison && !comparison->agrees() ? Status::refuted : Status::holds;
}

Json fields_of(const Scorecard& card) {
  Json fields{{"k", card.k},
              {"examples", std::to_string(card.examples)},
              {"shape", card.shape},
              {"pooled", card.pooled},
              {"remarks", card.remarks},
              {"tight", card.tight}};
  put_exact(fields["hinge"], "risk", card.hinge_risk);
  if (card.classes.empty()) {
    put_exact(fields["abstaining"], "risk", card.abstaining_risk);
    fields["best"] = {{"link", card.best().title},
                      {"beats_abstaining", card.best().result.risk < card.abstaining_risk}};
  } else {
    fields["softmax"] = softmax_fields(card);
  }
  if (const ScoredLink* winner = card.winner()) fields["winner"] = winner->title;
  for (const ScoredLink& link : card.links) fields["links"].push_back(scored_link_fields(link));
  if (card.ignored) {
    fields["ignored"] = {{"coordinates", std::to_string(card.ignored->coordinates)},
                         {"examples", std::to_string(card.ignored->examples)}};
  }
  if (!card.elements.empty()) fields["elements"] = card.elements;
  if (card.undecided) fields["function"] = {{"undecided", *card.undecided}};
  if (card.comparison) fields["comparison"] = fields_of(*card.comparison);
  return fields;
}

std::string in_words(const Scorecard& card) {
  std::string text = card.comparison ? comparison_in_words(card) + '\n' : "";
  text += risk_in_words(card);
  for (const std::string& remark : card.remarks) text += printable(remark) + '\n';
  text += ignored_in_words(card);
  text += card.classes.empty() ? best_in_words(card) + '\n' + links_compared(card) + thresholds_compared(card)
                               : '\n' + classes_compared(card);
  for (const ScoredLink& link : card.links) {
    if (!link.on_sigmoids.empty()) text += '\n' + link.on_sigmoids + '\n';
  }
  if (card.undecided) {
    text += fmt::format("\nUndecided: whether the function is a polymatroid, as it must be for a convex hinge: {}\n",
                        printable(*card.undecided));
  }
  return text;
}

Json fields_of(const Linked& linked) {
  Json fields{{"k", linked.k}, {"link", linked.title}, {"tight", linked.tight}, {"reports", linked.reports}};
  if (linked.epsilon) fields["epsilon"] = linked.epsilon->get_str();
  if (!linked.on_sigmoids.empty()) fields["on_sigmoids"] = linked.on_sigmoids;
  if (!linked.elements.empty()) fields["elements"] = linked.elements;
  fields["shape"] = linked.shape;
  if (linked.division) fields["remarks"] = {*linked.division};
  return fields;
}

std::string in_words(const Linked& linked) {
  std::string text = fmt::format("{}{}{} abstains on {} of {}{}.", printable(linked.title),
                                 linked.epsilon ? fmt::format(" (epsilon {})", *linked.epsilon) : "",
                                 linked.tight ? ", tightened," : "", linked.abstentions,
                                 counted(linked.rows.value_or(1) * linked.k - linked.ignored, "coordinate"),
                                 linked.rows ? ", in " + counted(*linked.rows, "row") : "");
  if (linked.ignored > 0) text += fmt::format(" It also gives 0 for the {} ignored.", linked.ignored);
  if (!linked.on_sigmoids.empty()) text += ' ' + linked.on_sigmoids;
  if (linked.division) text += ' ' + *linked.division;
  if (linked.file) return text + fmt::format(" Wrote {}.\n", printable(*linked.file));
  text += '\n';
  if (!linked.elements.empty()) text += "Coordinates: " + in_quotes(linked.elements) + '\n';
  for (const std::string& report : linked.reports) text += report + '\n';
  return text;
}

Json fields_of(const Runs& runs) {
  Json fields{{"certified", false}};
  for (const perceptron::Run& run : runs) {
    Json entry{{"weights", run.weights}, {"updates", run.updates}};
    for (std::size_t loss = 0; loss < losses.size(); ++loss) entry[std::string(losses[loss].name)] = run.risks[loss];
    fields["runs"].push_back(std::move(entry));
  }
  for (std::size_t loss = 0; loss < losses.size(); ++loss) {
    fields["picks"][std::string(losses[loss].name)] = perceptron::pick(runs, loss) + 1;
  }
  return fields;
}

std::string in_words(const Runs& runs) {
  std::string text;
  for (std::size_t loss = 0; loss < losses.size(); ++loss) {
    const std::size_t best = perceptron::pick(runs, loss);
    text += fmt::format("The {} loss picks run {}, which errs on {:.4g}% of the points.\n", losses[loss].name, best + 1,
                        100 * runs[best].risks[0]);
  }
  text += '\n' + runs_tabulated(runs) + '\n';
  const auto is_zero = [](const perceptron::Run& run) {
    return std::ranges::all_of(run.weights, [](double w) { return w == 0; });
  };
  if (const auto zeros = std::ranges::count_if(runs, is_zero); zeros > 0) {
    text += fmt::format("{} ended at w = 0, which cannot be scaled. Its margins are all 0, and count as errors.\n",
                        counted(zeros, "run"));
  }
  return text + "Mean losses; * marks the least. This command uses floating point and certifies nothing.\n";
}

}  // namespace lovasz
