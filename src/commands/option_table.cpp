// What the rows of option_rows.hpp are made of: the groups of commands, the values, and how a text is stored in a
// member of each type.
#include <fmt/ranges.h>

#include <algorithm>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/commands/table.hpp"
#include "lovasz/io/read/distribution.hpp"
#include "lovasz/io/read/words.hpp"

namespace lovasz::table {
namespace {

/// In these commands, the option has no meaning without the other one.
std::string needing(const std::string& other, const std::string& commands) {
  return fmt::format(" {}/{} ", fmt::join(words_in(commands), '/' + other + ' '), other);
}

const std::string of_problem = "certify classify reports solve regions calibrate design export ";
const std::string every_command = of_problem + "paper verify link score perceptron sweep plot";
const std::string with_function = of_problem + "score verify plot" + needing("function", "paper link plot:link");
const std::string with_surrogate = "certify reports solve regions calibrate export verify link plot ";
const std::string calibrating = "calibrate sweep:calibrate export:counterexample ";
const std::string designing = "design sweep:design ";
const std::string with_link = calibrating + "export:calibrate plot:link ";
const std::string with_distribution = "certify solve regions sweep:certify sweep:regions plot:regions export:regions ";
const std::string with_labels = needing("labels", with_distribution) + "score perceptron ";
const std::string with_scores = needing("scores", "link") + "score ";

const Value flag{"", "bool"};
const Value python_flag{.placeholder = "", .python = "bool", .front_end = FrontEnd::python};
const Value python_batches{.placeholder = "", .python = "Batches", .front_end = FrontEnd::python};
const Value command_line_flag{.placeholder = "", .python = "bool", .front_end = FrontEnd::command_line};
const Value wholes{"LIST", "Wholes"};
const Value numbers{"LIST", "Numbers"};
const Value a_table{"FILE", "Table"};
const Value an_output{.placeholder = "FILE", .python = "File", .is_output = true};
const Value a_distribution{"DIST", "Distribution", "uniform"};
const Value a_target{
    "LOSS", "Target",
    "abstain binary binary:G zero-one reject:A top:K absolute miou miou:present formula:TEXT embedded"};
const Value a_function{"FUNCTION", "Function",
                       "hamming zero-one capped:R geometric:B jaccard iou symmetric-jaccard dice tversky:A,B "
                       "formula:TEXT weighted:W1,W2,... by-size:F0,F1,..."};
const Value a_subject{"FUNCTION", "Function | Link", a_function.names};
const Value a_surrogate{"S", "Surrogate",
                        "weston-watkins crammer-singer one-vs-all lee-lin-wahba max-margin lovasz-softmax "
                        "lovasz-softmax:present formula:TEXT margin-rescaling "
                        "slack-rescaling lovasz-unclipped lovasz-sorted"};
const Value a_link{"LINK", "Link",
                   "sign least-abstain most-abstain envelope largest-gap largest-share gap-near:T threshold:T bep:T "
                   "argmax top:K sort"};
const Value a_link_to_find{"LINK", "Link", a_link.names + " any best"};

Value text(const char* placeholder, const char* python = "str") { return {placeholder, python}; }
Value number(const char* placeholder) { return {placeholder, "Number"}; }
Value whole(const char* placeholder, long least = 1, long most = INT_MAX) {
  return {placeholder, "int", "", least, most};
}
Value a_format(const char* names) { return {"FORMAT", "Literal", names}; }
Value repeated(Value value) {
  value.repeats = true;
  return value;
}

template <class Enum>
using Choices = std::map<std::string, Enum>;
Choices<Order> choices(Order /*type*/) { return {{"binary", Order::binary}, {"size-lex", Order::size_lex}}; }
Choices<ScoresAre> choices(ScoresAre /*type*/) {
  return {{"logits", ScoresAre::logits}, {"sigmoids", ScoresAre::sigmoids}};
}
Choices<Hypothesis> choices(Hypothesis /*type*/) {
  return {{"monotonicity", Hypothesis::monotonicity}, {"submodularity", Hypothesis::submodularity}};
}
Choices<Format> choices(Format /*type*/) {
  using enum Format;
  return {{"text", text}, {"json", json}, {"csv", csv}, {"latex", latex},
          {"ine", ine},   {"smt2", smt2}, {"svg", svg}, {"vlp", vlp}};
}

template <class Enum>
Value one_of(const char* placeholder) {
  Value value{placeholder, "Literal"};
  for (const auto& choice : choices(Enum())) value.names += choice.first + ' ';
  return value;
}

std::string by_default(const char* help, long value) { return fmt::format("{} (default: {})", help, value); }

/// `3`, `2..6` or `2,3,5`.
std::vector<int> whole_numbers(const std::string& place, const std::string& text) {
  std::vector<int> values;
  for (const std::string_view part : read::split(text, ",")) {
    const std::size_t dots = part.find("..");
    const long from = whole_number(place, std::string(part.substr(0, dots)), 1, INT_MAX - 1);
    const long most = std::min<long>(from + limit::by_size, INT_MAX - 1);
    const long to = dots == part.npos ? from : whole_number(place, std::string(part.substr(dots + 2)), from, most);
    for (auto value = static_cast<int>(from); value <= to; ++value) values.push_back(value);
  }
  return values;
}

template <class T>
void store(T& member, const Option& option, const Data& given) {
  const std::string place = with_options_spelt('`' + option.name + '`');
  const auto text = [&] { return std::get<std::string>(given); };
  if constexpr (std::is_same_v<T, bool>) {
    member = true;
  } else if constexpr (std::is_same_v<T, Data>) {
    member = given;
  } else if constexpr (std::is_same_v<T, std::string>) {
    member = text();
  } else if constexpr (std::is_same_v<T, Rational>) {
    member = at_place(place, [&] { return parse_number(text()); });
  } else if constexpr (std::is_same_v<T, std::shared_ptr<Snapper>>) {
    member = at_place(place, [&] { return std::make_shared<Snapper>(parse_number(text())); });
  } else if constexpr (std::is_same_v<T, std::vector<Rational>>) {
    member = at_place(place, [&] { return parse_point(text()); });
  } else if constexpr (std::is_same_v<T, std::vector<int>>) {
    member = whole_numbers(place, text());
  } else if constexpr (std::is_integral_v<T>) {
    // A huge size is past some limit, which is not bad input.
    const bool is_huge = option.value.most == INT_MAX && is_number(text()) && parse_number(text()) > INT_MAX;
    member = is_huge ? INT_MAX : whole_number(place, text(), option.value.least, option.value.most);
  } else if constexpr (std::is_enum_v<T>) {
    member = choices(T()).at(text());
  } else if constexpr (requires { member.emplace_back(); }) {
    store(member.emplace_back(), option, given);
  } else {
    store(member.emplace(), option, given);
  }
}

}  // namespace

const std::vector<Option>& all_options() {
  const Request defaults;
#define LOVASZ_OPTION(Type, name, ...) LOVASZ_OPTION_FOR(name, name, __VA_ARGS__)
#define LOVASZ_OPTION_FOR(member, name, ...) \
  {#name, __VA_ARGS__,                       \
   [](Request& request, const Option& option, const Data& given) { store(request.member, option, given); }},
  static const std::vector<Option> options{
#include "lovasz/commands/option_rows.hpp"
  };
#undef LOVASZ_OPTION
#undef LOVASZ_OPTION_FOR
  return options;
}

}  // namespace lovasz::table
