// Python hands over each value as text, and the type of the member says how to read it.
#include "options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <map>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/io/read/words.hpp"

namespace lovasz::python {
namespace {

struct Value {
  /// The option, as messages spell it.
  std::string option;
  const std::string& text;

  long whole(long least, long most) const { return whole_number(option, text, least, most); }
  int positive() const { return static_cast<int>(whole(1, INT_MAX)); }
  Rational number() const {
    return at_place(option, [&] { return parse_number(text); });
  }

  /// `names` are in the order of the enumeration.
  template <class Enum>
  Enum one_of(const std::vector<std::string>& names) const {
    const auto found = std::ranges::find(names, read::plain_name(text));
    if (found == names.end())
      throw BadInput("{} is '{}', and must be one of: {}", option, text, fmt::join(names, ", "));
    return static_cast<Enum>(found - names.begin());
  }
};

template <class Member>
using Members = std::map<std::string, Member Call::*>;

const Members<Request::Text> texts{{"function", &Call::function},
                                   {"surrogate", &Call::surrogate},
                                   {"dist", &Call::dist},
                                   {"ignore", &Call::ignore},
                                   {"columns", &Call::columns},
                                   {"score_columns", &Call::score_columns},
                                   {"label_columns", &Call::label_columns},
                                   {"point", &Call::point},
                                   {"only", &Call::only},
                                   {"axes", &Call::axes},
                                   {"corners", &Call::corners},
                                   {"source", &Call::source},
                                   {"shard", &Call::shard},
                                   {"out", &Call::out}};
const Members<Request::Text> outputs{{"certificate", &Call::certificate},
                                     {"output", &Call::output},
                                     {"html", &Call::html},
                                     {"per_row", &Call::per_row},
                                     {"kinks", &Call::kinks},
                                     {"plot", &Call::plot},
                                     {"save_link", &Call::save_link},
                                     {"plain_certificate", &Call::plain_certificate}};
const Members<std::optional<Data>> tables{{"labels", &Call::labels},
                                          {"scores", &Call::scores},
                                          {"points", &Call::points},
                                          {"values", &Call::values},
                                          {"gradients", &Call::gradients}};
const Members<std::vector<std::string>> lists{
    {"link", &Call::links}, {"given", &Call::given}, {"expect", &Call::expect}};
const Members<std::optional<Rational>> numbers{{"snap", &Call::snap},
                                               {"epsilon", &Call::epsilon},
                                               {"tolerance", &Call::tolerance},
                                               {"time_limit", &Call::time_limit}};
const Members<bool> flags{{"mobius", &Call::mobius},          {"pool", &Call::pool}, {"header", &Call::header},
                          {"no_header", &Call::no_header},    {"list", &Call::list}, {"bare", &Call::bare},
                          {"keep_arrays", &Call::keep_arrays}};

const std::map<std::string, void (*)(Call&, const Value&)> others{
    // A huge k is past a limit, which is not bad input.
    {"k", [](Call& call, const Value& k) { call.k = k.number() > INT_MAX ? INT_MAX : k.positive(); }},
    {"n", [](Call& call, const Value& n) { call.n = n.positive(); }},
    {"row", [](Call& call, const Value& row) { call.row = row.positive(); }},
    {"each k", [](Call& call, const Value& k) { call.ranges.k.push_back(k.positive()); }},
    {"each n", [](Call& call, const Value& n) { call.ranges.n.push_back(n.positive()); }},
    {"each epsilon", [](Call& call, const Value& epsilon) { call.ranges.epsilon.push_back(epsilon.number()); }},
    {"target", [](Call& call, const Value& target) { call.set_target(target.text); }},
    {"tight", [](Call& call, const Value&) { call.calibration.tight = true; }},
    {"bound_only", [](Call& call, const Value&) { call.calibration.bound_only = true; }},
    {"worst", [](Call& call, const Value&) { call.calibration.worst = true; }},
    {"max_list", [](Call& call, const Value& most) { call.max_list = most.whole(0, limit::listed_reports); }},
    {"runs", [](Call& call, const Value& runs) { call.perceptron.runs = runs.whole(1, limit::perceptron_runs); }},
    {"max_updates",
     [](Call& call, const Value& most) { call.perceptron.max_updates = most.whole(1, limit::perceptron_updates); }},
    {"seed", [](Call& call, const Value& seed) { call.seed = call.perceptron.seed = seed.whole(0, LONG_MAX); }},
    {"threads", [](Call& call, const Value& threads) { call.threads = threads.whole(1, 1024); }},
    {"order",
     [](Call& call, const Value& order) {
       call.order = order.one_of<Order>({"binary", "size-lex"});
     }},
    {"scores_are",
     [](Call& call, const Value& kind) {
       call.scores_are = kind.one_of<ScoresAre>({"logits", "sigmoids"});
     }},
    {"without", [](Call& call, const Value& dropped) {
       call.without.push_back(dropped.one_of<Hypothesis>({"monotonicity", "submodularity"}));
     }}};

}  // namespace

void set_option(Call& call, const std::string& name, const std::string& text) {
  // "each k" is the `k` of a sweep over several.
  const Value value{fmt::format("`{}`", name.substr(name.find(' ') + 1)), text};
  if (text.find('\0') != std::string::npos) throw BadInput("{} has a zero byte", value.option);
  call.texts.push_back({value.option, text, outputs.contains(name)});
  if (texts.contains(name)) {
    call.*texts.at(name) = text;
  } else if (outputs.contains(name)) {
    call.*outputs.at(name) = text;
  } else if (tables.contains(name)) {
    call.*tables.at(name) = text;
  } else if (lists.contains(name)) {
    (call.*lists.at(name)).push_back(text);
  } else if (numbers.contains(name)) {
    call.*numbers.at(name) = value.number();
  } else if (flags.contains(name)) {
    call.*flags.at(name) = true;
  } else {
    others.at(name)(call, value);
  }
}

void set_option(Call& call, const Array& array) { call.*tables.at(array.name) = array; }

}  // namespace lovasz::python
