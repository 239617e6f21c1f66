// The one place that reads the checker's JSON. A field may be missing only if its member is optional, a list or a map.
#include "lovasz/certificate/findings.hpp"

#include <algorithm>

namespace lovasz {
namespace found {
namespace {

template <class T>
concept MayBeMissing = !std::is_same_v<T, std::string> && requires {
  typename T::value_type;
};

template <class T>
T decoded_as(const Json& json);

template <class T>
void decode_field(const Json& json, std::string_view key, T& member) {
  if (!MayBeMissing<T> || (json.contains(key) && !json.at(key).is_null())) member = decoded_as<T>(json.at(key));
}

template <class T>
T decoded_as(const Json& json) {
  T value{};
  if constexpr (std::is_same_v<T, Rational>) {
    value = Rational(json.get<std::string>());
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    json.get_to(value);
  } else if constexpr (requires { typename T::mapped_type; }) {
    if (json == "uniform") return value;
    for (const auto& entry : json.items()) value[entry.key()] = decoded_as<typename T::mapped_type>(entry.value());
  } else if constexpr (requires { value.emplace_back(); }) {
    value.reserve(json.size());
    for (const Json& entry : json) value.push_back(decoded_as<typename T::value_type>(entry));
  } else if constexpr (requires { value.has_value(); }) {
    value = decoded_as<typename T::value_type>(json);
  } else if constexpr (requires { value.index(); }) {
    if (json.contains("undecided")) return decoded_as<Undecided>(json);
    value = decoded_as<std::variant_alternative_t<0, T>>(json);
  } else {
    fields::for_each(value,
                     [&](std::string_view key, auto& member, auto /*type*/) { decode_field(json, key, member); });
  }
  return value;
}

Finding finding_in(std::string_view kind, const Json& fields) {
  if (kind == "classify") return decoded_as<Classification>(fields);
  if (kind == "reports") return decoded_as<Reports>(fields);
  if (kind == "regions") return decoded_as<Regions>(fields);
  if (kind == "solve") return decoded_as<Optima>(fields);
  if (kind == "everything") return decoded_as<Everything>(fields);
  if (kind == "paper") return decoded_as<Paper>(fields);
  if (kind == "embedded") return decoded_as<Embedded>(fields);
  if (kind == "optimum") return decoded_as<LeastRisks>(fields);
  if (kind == "chambers") return decoded_as<Pieces>(fields);
  if (kind == "dimension") return decoded_as<Design>(fields);
  if (kind == "what-it-learns") return decoded_as<WhatItLearns>(fields);
  if (fields.at("link") == "any") return decoded_as<AnyLink>(fields);
  return decoded_as<Calibration>(fields);
}

template <class T>
bool is_undecided(const Part<T>& part) {
  return std::holds_alternative<Undecided>(part);
}
template <class T>
bool is_undecided(const std::optional<Part<T>>& part) {
  return part && is_undecided(*part);
}

Status status_given(bool refuted, bool undecided) {
  return refuted ? Status::refuted : undecided ? Status::undecided : Status::holds;
}

Status status_of(const Classification& f) { return status_given(f.violation.has_value(), false); }
Status status_of(const Reports& /*reports*/) { return Status::holds; }
Status status_of(const Regions& /*regions*/) { return Status::holds; }
Status status_of(const Embedded& /*embedded*/) { return Status::holds; }
Status status_of(const LeastRisks& /*risks*/) { return Status::holds; }
Status status_of(const Pieces& /*pieces*/) { return Status::holds; }
Status status_of(const WhatItLearns& all) { return status_given(false, is_undecided(all.any_link)); }
Status status_of(const Optima& optima) { return status_given(false, is_undecided(optima.binary)); }
Status status_of(const Calibration& link) { return status_given(!link.calibrated, is_undecided(link.attained)); }
Status status_of(const AnyLink& any) { return status_given(any.counterexample.has_value(), false); }

/// The question is whether f is a polymatroid. That a link fails is a finding.
Status status_of(const Everything& all) {
  const auto is_open = [](const Part<Calibration>& link) {
    return is_undecided(link) || is_undecided(std::get<Calibration>(link).attained);
  };
  return status_given(all.function.violation.has_value(), is_undecided(all.embedding) || is_undecided(all.reports) ||
                                                              is_undecided(all.regions) || is_undecided(all.any_link) ||
                                                              std::ranges::any_of(all.links, is_open));
}

/// Bounds that do not meet are an answer, unless the question was about a dimension between them.
Status status_of(const Design& design) {
  const auto [lower, upper] = design.dimension;
  const bool is_open = design.asked ? *design.asked < upper : design.search.has_value();
  return status_given(design.asked && *design.asked < lower,
                      is_open || is_undecided(design.embedding) ||
                          (design.designed() != nullptr && is_undecided(design.designed()->link)));
}

Status status_of(const Paper& paper) {
  return status_given(
      std::ranges::any_of(paper.results, [](const auto& result) { return result.refutation.has_value(); }),
      std::ranges::any_of(paper.results, [](const auto& result) { return result.undecided.has_value(); }));
}

}  // namespace

const Witness* Calibration::witness() const {
  if (unbounded) return &*unbounded;
  return counterexample ? &*counterexample : attained ? std::get_if<Witness>(&*attained) : nullptr;
}

}  // namespace found

Answer decoded(std::string_view kind, Json fields, Json certificate) {
  Answer answer;
  answer.subject = found::decoded_as<found::Subject>(fields);
  answer.finding = found::finding_in(kind, fields);
  answer.status = std::visit([](const auto& finding) { return found::status_of(finding); }, answer.finding);
  answer.fields = std::move(fields);
  answer.certificate = std::move(certificate);
  return answer;
}

}  // namespace lovasz
