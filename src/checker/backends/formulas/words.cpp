// Writes formulas as text for the findings. A short top is written out where it is used. A long one gets a line of its
// own, under the name that it has in the certificate, so that nested tops cannot make the text grow exponentially.
#include "words.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "core/integer.hpp"
#include "core/reading.hpp"
#include "core/require.hpp"
#include "formulas.hpp"
#include "surrogate.hpp"
#include "symmetries.hpp"

namespace lovasz::checker::formulas {
namespace {

class Writer {
 public:
  explicit Writer(const Tops& tops) : terms_{""} {
    constexpr std::size_t longest_inline = 48;
    for (std::size_t i = 1; i <= tops.dimension; ++i) terms_.push_back(join("u", i));
    for (const Top& top : tops.list) {
      std::string arguments;
      for (const Expression& argument : top.arguments.expressions())
        arguments += (arguments.empty() ? "" : ", ") + write(argument);
      const std::string call =
          top.count == 1 ? join("max(", arguments, ")") : join("top(", top.count, ", ", arguments, ")");
      const std::string name = join("t", terms_.size() - tops.dimension);
      if (call.size() > longest_inline) lines_[terms_.size()] = join(name, " = ", call);
      terms_.push_back(call.size() > longest_inline ? name : call);
    }
  }

  /// The lines that define the long tops, except those whose terms are marked in `left_out`.
  Json lines(const std::vector<bool>& left_out = {}) const {
    Json kept = Json::array();
    for (const auto& [term, line] : lines_) {
      if (left_out.empty() || !left_out[term]) kept.push_back(line);
    }
    return kept;
  }

  std::string write(const Expression& expression) const {
    NamedTerms named;
    for (const auto& [term, weight] : expression) named.emplace_back(terms_[term], weight);
    return sum_in_words(named);
  }

  std::string write(const Conditions& conditions, const LossOffsets& offsets) const {
    std::string all;
    for (std::size_t i = 0; i < conditions.strict.size(); ++i) {
      all += i == 0 ? "if " : " and ";
      if (!conditions.as_losses.contains(i)) {
        all += write(conditions.formulas.expressions()[i]) + (conditions.strict[i] ? " > 0" : " >= 0");
        continue;
      }
      NamedTerms losses = conditions.as_losses.at(i);
      for (auto& [label, weight] : losses) label = join("L(u, ", name_in_words(label), ")");
      all += comparison_in_words(losses, conditions.strict[i], -offsets.at(&conditions.as_losses.at(i)));
    }
    return all;
  }

 private:
  std::vector<std::string> terms_;
  std::map<std::size_t, std::string> lines_;  // by the number of the term
};

/// For each term, whether the text of the link can do without it. A term is needed if a condition uses it, directly or
/// through a top, unless that condition is worded as a sum of losses.
std::vector<bool> unused_terms(const Link& link) {
  std::vector<bool> unused(link.tops.dimension + 1 + link.tops.list.size(), true);
  const auto use = [&unused](const Expression& expression) {
    for (const auto& [term, weight] : expression) unused[term] = false;
  };
  link.for_each_list([&](const Conditions& conditions) {
    for (std::size_t i = 0; i < conditions.strict.size(); ++i) {
      if (!conditions.as_losses.contains(i)) use(conditions.formulas.expressions()[i]);
    }
  });
  for (std::size_t t = link.tops.list.size(); t > 0; --t) {
    if (!unused[link.tops.dimension + t]) std::ranges::for_each(link.tops.list[t - 1].arguments.expressions(), use);
  }
  return unused;
}

}  // namespace

Json understood(const Surrogate& surrogate) {
  const Writer writer(surrogate.tops);
  Json found = {{"dimension", surrogate.dimension},
                {"labels", surrogate.labels.list()},
                {"tops", writer.lines()},
                {"domain", Json::array()}};
  for (const Expression& loss : surrogate.losses.expressions()) found["losses"].push_back(writer.write(loss));
  for (const Expression& side : surrogate.domain.expressions()) found["domain"].push_back(writer.write(side) + " >= 0");
  return found;
}

Json understood(const Link& link, const Surrogate& surrogate) {
  const LossOffsets offsets = loss_offsets(link, surrogate);
  const Writer writer(link.tops);
  std::vector<std::string> lines;
  for (const Rule& rule : link.rules) {
    std::string line = lines.empty() ? "" : "else";
    if (!rule.conditions.strict.empty()) line += (line.empty() ? "" : " ") + writer.write(rule.conditions, offsets);
    line += line.empty() ? "always:" : ":";
    for (const Option& option : rule.options) {
      line += join(&option == rule.options.data() ? " " : "; or ", escaped(option.report));
      if (!option.conditions.strict.empty()) line += join(" ", writer.write(option.conditions, offsets));
    }
    lines.push_back(line);
  }
  return {{"link", "rules"}, {"tops", writer.lines(unused_terms(link))}, {"rules", lines}};
}

}  // namespace lovasz::checker::formulas
