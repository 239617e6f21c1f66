// A surrogate's formula is written out for each label. Those with names are files like any other.
#include "lovasz/io/read/surrogate.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <set>

#include "lovasz/base/limits.hpp"
#include "lovasz/io/read/parameters.hpp"
#include "lovasz/io/read/words.hpp"
#include "lovasz/problem/lovasz_softmax.hpp"
#include "lovasz/problem/of_function.hpp"
#include "names_used.hpp"
#include "piecewise.hpp"

namespace lovasz::piecewise {
namespace {

const std::map<std::string, std::string> surrogates_by_name{
    {"weston-watkins", R"*({"loss": "sum(max(0, 1 - u[y] + u[j]) for j != y)"})*"},
    {"crammer-singer", R"*({"loss": "max(0, 1 - u[y] + max(u[j] for j != y))"})*"},
    {"one-vs-all", R"*({"loss": "max(0, 1 - u[y]) + sum(max(0, 1 + u[j]) for j != y)"})*"},
    {"lee-lin-wahba", R"*({"loss": "sum(max(0, 1 + u[j]) for j != y)", "subject_to": "sum(u[j] for j) = 0"})*"},
    {"max-margin", R"*({"loss": "max(loss(j, y) + u[j] for j) - u[y]", "dimension": "sum(1 for z in labels)"})*"}};

/// In these the target is the binary loss of f.
const std::map<std::string, std::string> rivals_of_the_hinge{
    {"margin-rescaling", R"*({"loss": "max(loss(r, y) + sum((r[i] - y[i])*u[i] for i) for r in reports)"})*"},
    {"slack-rescaling", R"*({"loss": "max(loss(r, y)*(1 + sum((r[i] - y[i])*u[i] for i)) for r in reports)"})*"}};

bool has_formula_for_each_label(const read::JsonValue& loss) { return loss.kind == read::JsonValue::Kind::object; }

/// Nothing if the labels are only names.
std::optional<LabelShape> declared_shape(const read::JsonValue* labels, const read::JsonValue& loss,
                                         const Setting& setting) {
  if (labels == nullptr && setting.signs && !setting.n && !has_formula_for_each_label(loss))
    return LabelShape::signs(*setting.signs);
  if (labels == nullptr) return setting.k ? std::optional(shape_of(setting.k, setting.n)) : std::nullopt;
  if (at_place("labels", [&] { return read::plain_name(labels->text()); }) != "orders")
    throw BadInput("labels can only be \"orders\"; for classes give `n`, for signs `k`, and for classes at sites both");
  if (!setting.n || setting.k) throw BadInput("labels that are orders need `n`, the number of items, and no `k`");
  return LabelShape::orders(*setting.n);
}

/// As the file has them.
Names labels_of(const read::JsonValue& loss, const std::optional<LabelShape>& shape, const Setting& setting) {
  if (!has_formula_for_each_label(loss)) {
    if (shape) return shape->labels();
    if (!setting.n && setting.labels) return setting.labels();
    if (setting.n.value_or(0) < 1)
      throw BadInput("one formula for all labels needs `n`, the number of labels; or `k`, for labels of k signs");
    return LabelShape::classes(*setting.n).labels();
  }
  Names labels;
  for (const read::JsonValue& member : loss.items) labels.emplace_back(read::trimmed(member.key));
  if (labels.empty()) throw BadInput("the loss has no label");
  if (labels.size() > limit::labels) throw PastLimit("there are more labels than the limit of {}", limit::labels);
  if (shape && !std::ranges::is_permutation(labels, shape->labels())) {
    throw BadInput("the loss has the labels {}, and with this `k` or `n` they must be {}", read::listed(labels),
                   read::listed(shape->labels()));
  }
  if (!shape && setting.n && *setting.n != std::ssize(labels))
    throw BadInput("`n` is {}, but the loss has {} labels", *setting.n, labels.size());
  return labels;
}

/// Where each label stands in the file, in the order that gives them their places, and so their coordinates.
/// That is the file's own order, unless the labels are numbers: JSON writers often sort keys as text, 10 before 2.
std::vector<std::size_t> order_of(const Names& labels, std::size_t dimension) {
  std::vector<std::size_t> as_written(labels.size());
  std::iota(as_written.begin(), as_written.end(), 0);
  if (!std::ranges::all_of(labels, is_number)) return as_written;
  std::vector<Rational> numbers(labels.size());
  std::ranges::transform(labels, numbers.begin(), parse_number);
  std::vector<std::size_t> rising = as_written;
  std::ranges::stable_sort(rising, {}, [&](std::size_t y) -> const Rational& { return numbers[y]; });
  const bool are_places = std::ranges::all_of(as_written, [&](std::size_t y) { return numbers[rising[y]] == y + 1; });
  if (rising == as_written || are_places || (labels.size() > 2 && std::ranges::is_sorted(labels))) return rising;
  // As with 1 and -1 on a single score: no coordinate is tied to a label, and the distances between places are the
  // same.
  if (dimension != labels.size() && std::ranges::is_sorted(numbers, std::greater())) return as_written;
  throw BadInput(
      "the labels {} are numbers out of order, so it is unclear which is the first; write them from the least up",
      read::listed(labels));
}

std::size_t dimension_of(const read::JsonValue* dimension, const LabelShape& shape, const Names& labels,
                         Snapper* snap) {
  if (dimension == nullptr) return shape.usual_dimension();
  Tops none(1);
  read::Expander expander(none);
  expander.use_labels(shape, labels);
  return at_place("dimension", [&] { return expander.whole(read::Written(dimension->text(), snap), 1, INT_MAX); });
}

/// The linear inequalities that say the same as the condition.
Inequalities walls_of(const read::Written& condition, read::Expander& expander, const Tops& tops) {
  const std::string text = read::cited(condition.text);
  const std::optional<Inequalities> written = expander.inequalities(condition);
  if (written && std::ranges::any_of(*written, &Inequality::strict))
    throw BadInput("{} is strict, and a domain must be closed; use <=, = or >=", text);
  const auto cases = written ? linear_cases(*written, tops) : std::vector<Inequalities>();
  if (!cases) throw PastLimit("{} is past the limit of {} terms, once its maxima are split", text, limit::rule_terms);
  if (cases->empty()) throw BadInput("the domain is empty, since {} never holds", text);
  if (cases->size() > 1) {
    throw BadInput("{} need not give a convex set; a max, abs or top may be bounded from above, and a min from below",
                   text);
  }
  return cases->front();
}

std::vector<Expression> domain_of(const std::vector<read::Written>& conditions, read::Expander& expander,
                                  const Tops& tops) {
  std::vector<Expression> domain;
  std::set<Expression> seen;
  for (const read::Written& condition : conditions) {
    for (const Inequality& wall : walls_of(condition, expander, tops)) {
      if (seen.insert(wall.left).second) domain.push_back(wall.left);
    }
  }
  return domain;
}

/// `t1 = max(0, u[1])`, as an answer writes a long maximum.
struct Definition {
  Definition(const std::string& text, Snapper* snap)
      : name(read::lower_case(read::trimmed(std::string_view(text).substr(0, text.find('='))))),
        formula(std::string(read::trimmed(std::string_view(text).substr(text.find('=') + 1))), snap) {
    if (text.find('=') == std::string::npos) throw BadInput("{} is not like NAME = FORMULA", read::cited(text));
    require_free_name(name);
    if (snap != nullptr && snap->parameters().contains(name)) throw BadInput("{} has a value from `set` too", name);
  }

  std::string name;
  read::Written formula;
};

template <class Parsed>
std::vector<Parsed> parsed_list(const read::JsonValue& object, const char* key, Snapper* snap) {
  std::vector<Parsed> list;
  at_place(key, [&] {
    for (const std::string& text : read::texts_in(object.find(key))) list.emplace_back(text, snap);
  });
  return list;
}

/// The formulas as they were typed, on one line.
std::string as_typed(const read::JsonValue& object, const read::JsonValue& loss, const Snapper* snap) {
  Names parts;
  for (const read::JsonValue& member : loss.items)
    parts.push_back(fmt::format("L(u, {}) = {}", member.key, member.text()));
  if (parts.empty()) parts.push_back("L(u, y) = " + loss.text());
  for (const std::string& text : read::texts_in(object.find("where"))) parts.push_back("where " + text);
  for (const std::string& text : read::texts_in(object.find("subject_to"))) parts.push_back("subject to " + text);
  return with_values_of_parameters(fmt::to_string(fmt::join(parts, "; ")), snap);
}

/// Writes out the loss at one label after another.
class LossWriter {
 public:
  /// Our own formulas mean a label's place by y, whatever the labels are called.
  LossWriter(const read::JsonValue& object, const LabelShape& shape, const Names& labels, bool is_ours,
             read::Expander& expander, Snapper* snap)
      : shape_(shape),
        labels_(labels),
        is_ours_(is_ours),
        expander_(expander),
        definitions_(parsed_list<Definition>(object, "where", snap)) {
    if (std::ssize(definitions_) > limit::definitions)
      throw PastLimit("where has more names than the limit of {}", limit::definitions);
    for (const Definition& definition : definitions_) used.add(definition.formula);
    definitions_use_y_ = used.y || used.entries_of_y;
  }

  Expression at(std::size_t y, const read::Written& formula) {
    expander_.bind_label("y", y);
    used.add(formula);
    if (!is_ours_) used.refuse_ambiguous_y(shape_, labels_, y);
    if (y == 0 || definitions_use_y_) define();
    return expander_.value(formula);
  }

  read::NamesUsed used;

 private:
  void define() {
    for (const Definition& definition : definitions_) expander_.unbind(definition.name);
    for (const auto& [name, formula] : definitions_)
      expander_.bind(name, at_place(name, [&, &formula = formula] { return expander_.value(formula); }));
  }

  const LabelShape& shape_;
  const Names& labels_;
  bool is_ours_;
  read::Expander& expander_;
  std::vector<Definition> definitions_;
  bool definitions_use_y_ = false;
};

Surrogate written_out(const read::JsonValue& object, const Setting& setting, bool is_ours, Snapper* snap) {
  object.allow_keys({"loss", "labels", "dimension", "where", "subject_to"});
  const read::JsonValue* loss = object.find("loss");
  if (loss == nullptr) throw BadInput(R"*(a surrogate needs a loss, as in {{"loss": "max(0, 1 - u[y])"}})*");
  const std::optional<LabelShape> declared = declared_shape(object.find("labels"), *loss, setting);
  const Names keys = labels_of(*loss, declared, setting);
  const LabelShape shape = declared.value_or(LabelShape::classes(static_cast<int>(keys.size())));
  Tops tops(dimension_of(object.find("dimension"), shape, keys, snap));
  require_small_dimension(tops.dimension());
  Names labels = declared ? shape.labels() : Names();
  if (!declared) {
    for (const std::size_t key : order_of(keys, tops.dimension())) labels.push_back(keys[key]);
  }
  require_distinct(labels, "labels");
  read::Expander expander(tops);
  expander.use_labels(shape, labels);
  expander.use_target([&] { return setting.target ? setting.target(shape, labels) : zero_one_target(labels); });

  const auto conditions = parsed_list<read::Written>(object, "subject_to", snap);
  std::vector<Expression> domain = at_place("subject_to", [&] { return domain_of(conditions, expander, tops); });
  LossWriter writer(object, shape, labels, is_ours, expander, snap);
  std::vector<Expression> losses;
  std::optional<read::Written> formula;
  for (std::size_t y = 0; y < labels.size(); ++y) {
    at_place([&] { return "the loss at the label " + read::cited(labels[y]); },
             [&] {
               const bool is_own = has_formula_for_each_label(*loss);
               if (is_own || y == 0) {
                 const auto key = std::ranges::find(keys, labels[y]) - keys.begin();
                 formula.emplace((is_own ? loss->items[key] : *loss).text(), snap);
                 expander.require_room_for(*formula, is_own ? 1 : labels.size());
               }
               losses.push_back(writer.at(y, formula.value()));
             });
    if (declared && writer.used.y_in_scores && tops.dimension() < labels.size()) {
      throw BadInput(
          "u[y] needs a score for each of the {} labels, and the dimension is {}; for classes give `n` alone",
          labels.size(), tops.dimension());
    }
  }
  if (writer.used.sorted_scores && !writer.used.scores)
    throw BadInput("s[i] and m[i] are the i-th largest score and magnitude, and the loss has no score u[i] itself");
  Surrogate surrogate(labels, std::move(tops), std::move(losses), std::move(domain));
  surrogate.shape = shape;
  surrogate.has_score_for_each_label = writer.used.y_in_scores;
  surrogate.formula = as_typed(object, *loss, snap);
  if (const read::JsonValue* name = object.find("name"))
    surrogate.title = at_place("name", [&] { return name->text(); });
  return surrogate;
}

Surrogate from_our_text(const std::string& name, const std::string& text, const Setting& setting) {
  const read::JsonValue object = read::read_json(Source(name, text));
  Surrogate surrogate = at_place(name, [&] { return written_out(object, setting, true, nullptr); });
  surrogate.title = name;
  return surrogate;
}

std::optional<MeanOver> mean_in_softmax(const std::string& name) {
  if (name == "lovasz-softmax") return MeanOver::all;
  return name == "lovasz-softmax:present" ? std::optional(MeanOver::present) : std::nullopt;
}

}  // namespace

LabelShape shape_of(std::optional<int> k, std::optional<int> n) {
  if (!k) return LabelShape::classes(n.value());
  return n ? LabelShape::sites(*k, *n) : LabelShape::signs(*k);
}

Surrogate surrogate_in(const read::JsonValue& object, const Setting& setting, Snapper* snap) {
  return written_out(object, setting, false, snap);
}

Surrogate read_surrogate(Source source, const Setting& setting, Snapper* snap) {
  const std::string file = source.name();
  const read::JsonValue whole = read::read_json(std::move(source));
  return at_place(file, [&] { return surrogate_in(whole, setting, snap); });
}

std::optional<Surrogate> named_surrogate(std::string_view text, const Setting& setting, Snapper* snap) {
  const std::size_t colon = text.find(':');
  if (read::plain_name(text.substr(0, colon)) == "formula" && colon != std::string_view::npos) {
    const read::JsonValue loss{
        read::JsonValue::Kind::text, "loss", std::string(read::unquoted(text.substr(colon + 1))), {}};
    return surrogate_in({read::JsonValue::Kind::object, "", "", {loss}}, setting, snap);
  }
  const std::string name = read::plain_name(text);
  if (const std::optional<MeanOver> mean = mean_in_softmax(name)) {
    if (!setting.k || !setting.n) throw BadInput("{} needs `k` sites and `n` classes, and no set function", name);
    Surrogate surrogate = lovasz_softmax(*setting.k, *setting.n, *mean);
    surrogate.title = fmt::format("{}, k = {}, n = {}", name, *setting.k, *setting.n);
    return surrogate;
  }
  const auto known = surrogates_by_name.find(name);
  if (known == surrogates_by_name.end()) return std::nullopt;
  return from_our_text(name, known->second, setting);
}

std::optional<std::string> target_for_surrogate(std::string_view text) {
  const std::optional<MeanOver> mean = mean_in_softmax(read::plain_name(text));
  if (!mean) return std::nullopt;
  return *mean == MeanOver::all ? "miou" : "miou:present";
}

std::optional<Surrogate> variant_of_hinge(const std::string& name, const SetFunction* f) {
  const auto rival = rivals_of_the_hinge.find(name);
  if (rival == rivals_of_the_hinge.end() && name != "lovasz-unclipped" && name != "lovasz-sorted") return std::nullopt;
  if (f == nullptr) throw BadInput("{} needs a set function, such as jaccard; or name another `surrogate`", name);
  if (rival == rivals_of_the_hinge.end()) return name == "lovasz-sorted" ? sorted_hinge(*f) : unclipped_hinge(*f);
  require_fit_to_write_out(*f);
  const auto binary = [f](const LabelShape&, const Names& labels) { return target_of(*f, OwnLoss::binary, labels); };
  return from_our_text(name, rival->second, {.k = f->k(), .target = binary});
}

}  // namespace lovasz::piecewise
