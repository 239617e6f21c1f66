// Labels and reports are indices in a claim, and names in its JSON.
#include "lovasz/certificate/surrogate.hpp"

#include <nlohmann/json.hpp>

namespace lovasz::piecewise {
namespace {

template <class Items, class Encode>
Json each(const Items& items, const Encode& encode_one) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(encode_one(item));
  return list;
}

Json written(const Expression& expression, std::size_t dimension) {
  Json terms = Json::object();
  for (const auto& [term, weight] : expression.weights()) {
    const std::string name = term > dimension ? fmt::format("t{}", term - dimension) : fmt::format("u{}", term);
    terms[term == 0 ? "1" : name] = weight.get_str();
  }
  return terms;
}

Json written(const std::vector<Expression>& expressions, std::size_t dimension) {
  return each(expressions, [&](const Expression& expression) { return written(expression, dimension); });
}

Json written(const Tops& tops) {
  return each(tops.list(), [&](const Top& top) {
    return Json::array({top.count, written(top.arguments, tops.dimension())});
  });
}

Json written(const general::Weights& p, const Names& labels) {
  Json weights = Json::object();
  for (const auto& [y, weight] : p) weights[labels[y]] = weight.get_str();
  return weights;
}

Json written(const Mixture& mixture) {
  Json weights = Json::object();
  for (const auto& [w, weight] : mixture) weights[score_name(w)] = weight.get_str();
  return weights;
}

Json written(const std::map<std::size_t, Mixture>& mixtures, const LossMatrix& target) {
  Json by_report = Json::object();
  for (const auto& [r, mixture] : mixtures) by_report[target.reports[r]] = written(mixture);
  return by_report;
}

}  // namespace

Json envelope_of(const Surrogate& surrogate) {
  Json envelope = lovasz::envelope_of(nullptr);
  envelope["surrogate"] = encode(surrogate);
  return envelope;
}

Json encode(const Surrogate& surrogate) {
  return {{"dimension", surrogate.dimension()},
          {"labels", surrogate.labels()},
          {"tops", written(surrogate.tops())},
          {"losses", written(surrogate.losses(), surrogate.dimension())},
          {"domain", written(surrogate.domain(), surrogate.dimension())}};
}

Json encode(const LinkFormulas& link, const Names& labels) {
  const auto conditions_of = [&](const Inequalities& conditions) {
    return each(conditions, [&](const Inequality& condition) {
      Json parts = Json::array({written(condition.left, link.tops().dimension()), condition.strict ? ">" : ">="});
      if (!condition.losses.empty()) parts.push_back(written(condition.losses, labels));
      return parts;
    });
  };
  const auto option_of = [&](const Option& option) {
    return Json{{"if", conditions_of(option.conditions)}, {"report", option.report}};
  };
  const auto rule_of = [&](const FormulaRule& rule) {
    return Json{{"if", conditions_of(rule.conditions)}, {"then", each(rule.options, option_of)}};
  };
  return {{"tops", written(link.tops())}, {"rules", each(link.rules(), rule_of)}};
}

Json encode(const Symmetry& symmetry, const Names& labels, const LossMatrix* target) {
  return each(symmetry, [&](const Motion& motion) {
    Json fields{{"labels", each(motion.labels, [&](std::size_t y) { return labels[y]; })}};
    const int first = motion.first_moved();
    const int second = std::abs(motion.source[first - 1]);
    if (motion.source != Motion::reflection(motion.source.size(), first, second).source) {
      fields["permute"] = motion.source;
    } else if (first == second) {
      fields["flip"] = first;
    } else {
      fields["swap"] = {first, second};
    }
    if (target != nullptr) fields["reports"] = each(motion.reports, [&](std::size_t r) { return target->reports[r]; });
    return fields;
  });
}

Json encode(const EmbeddedClaim& claim, const Names& labels) {
  Json fields{{"kind", "embedded"}, {"symmetries", encode(claim.symmetry, labels)}};
  fields["witnesses"] = each(claim.orbits, [&](const EmbeddedClaim::Orbit& orbit) {
    const auto* p = std::get_if<general::Weights>(&orbit.witness);
    return p != nullptr
               ? Json{{"point", score_name(orbit.point)}, {"distribution", written(*p, labels)}}
               : Json{{"point", score_name(orbit.point)}, {"mixture", written(std::get<Mixture>(orbit.witness))}};
  });
  if (claim.local) fields["local"] = true;
  if (claim.multiple) {
    const auto& [target, factor, mixtures] = *claim.multiple;
    fields["multiple"] = {
        {"target", lovasz::encode(target)}, {"factor", factor.get_str()}, {"mixtures", written(mixtures, target)}};
  }
  return fields;
}

Json encode(const OptimumClaim& claim, const Names& labels) {
  Json fields{{"kind", "optimum"}, {"distribution", written(claim.distribution, labels)}, {"max_list", claim.max_list}};
  if (const auto* by = std::get_if<OptimumClaim::ByFloor>(&claim.method)) {
    fields.update(
        {{"floor", lovasz::encode(by->floor)}, {"optimal", score_name(by->optimal)}, {"complete", by->complete}});
  } else {
    fields["symmetries"] = encode(std::get<Symmetry>(claim.method), labels);
  }
  if (claim.target) fields["target"] = lovasz::encode(*claim.target);
  if (claim.point) fields["point"] = score_name(*claim.point);
  return fields;
}

Json encode(const ChambersClaim& claim, const Names& labels) {
  return {{"kind", "chambers"}, {"distribution", written(claim.distribution, labels)}, {"list", claim.list}};
}

}  // namespace lovasz::piecewise
