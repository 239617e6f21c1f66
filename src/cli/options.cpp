// Each shared option, once, with the member that it sets.
#include "options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <climits>

namespace lovasz::cli {

Option flag(std::string name, std::string help, bool& member) {
  return {std::move(name), "", std::move(help), [&member](const std::string&) { member = true; }, Option::Kind::flag};
}

Option output(std::string name, std::string help, Request::Text& member) {
  return {std::move(name), "FILE", std::move(help), [&member](const std::string& text) { member = text; },
          Option::Kind::output};
}

Option number(const std::string& name, std::string placeholder, std::string help, std::optional<Rational>& member) {
  return {name, std::move(placeholder), std::move(help),
          [=, &member](const std::string& text) { member = at_place(name, [&] { return parse_number(text); }); }};
}

Option repeated(Option option) {
  option.kind = Option::Kind::repeated;
  return option;
}

Options needing(const std::string& other, Options options) {
  for (Option& option : options) option.needs = other;
  return options;
}

std::size_t chosen(const std::string& name, const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, boost::to_lower_copy(text));
  if (found == choices.end())
    throw BadInput("{} is '{}', and must be one of: {}", name, text, fmt::join(choices, ", "));
  return found - choices.begin();
}

Options common_options(Invocation& given) {
  return {flag("--json", "Print one JSON object, and nothing else", given.json),
          whole("--threads", "N", "Threads to use (default: all)", given.threads, 1, 1024),
          number("--time-limit", "SECONDS", "Stop, undecided, after this long", given.time_limit)};
}

SharedOptions::SharedOptions(Request& request) {
  function = {text("FUNCTION", "",
                   "hamming, zero-one, capped:R, geometric:B, jaccard, symmetric-jaccard, dice, tversky:A,B or "
                   "formula:TEXT, each with -k; weighted:W1,W2,...; by-size:F0,F1,...; a file; or - for standard input",
                   request.function)};
  k = {{"-k", "K", "The number of elements, for a built-in function or a formula",
        [&request](const std::string& k_text) {
          // A huge k is past a limit, which is not bad input.
          const bool huge = is_number(k_text) && parse_number(k_text) > INT_MAX;
          request.k = huge ? INT_MAX : whole_number("-k", k_text, 1, INT_MAX);
        }}};
  reading = {
      choice<Order>("--order", "ORDER", "How a bare list of values runs: binary or size-lex", request.order,
                    {{"binary", Order::binary}, {"size-lex", Order::size_lex}}),
      flag("--mobius", "The values are Moebius coefficients: f(S) is their sum over subsets of S", request.mobius),
      number("--snap", "TOL", "Remove noise: what is within TOL of an equality in f becomes one", request.snap)};
  row = {whole("--row", "N", "Which function to take from a file with one a line, from 1", request.row, 1, INT_MAX)};
  columns = {text("--columns", "LIST", "The columns to read: names, or numbers from 1, as in 73-78", request.columns),
             flag("--header", "The first row names the columns", request.header),
             flag("--no-header", "The first row is data", request.no_header)};
  score_columns = {text("--score-columns", "LIST", "As --columns, for the scores alone", request.score_columns)};
  label_columns = {text("--label-columns", "LIST", "As --columns, for the labels alone", request.label_columns)};
  distribution =
      Options{text("--dist", "DIST", "uniform, weights such as ++-:1,--+:2, or a JSON file", request.dist),
              text("--labels", "FILE", "A CSV, ARFF or .npy file of labels, a row an example", request.labels)} +
      needing("--labels", columns + label_columns);
  scores = {text("--scores", "FILE", "A CSV or .npy file of scores, a row an example", request.scores),
            choice<ScoresAre>("--scores-are", "logits|sigmoids", "Needed if every score lies in or near [0,1]",
                              request.scores_are, {{"logits", ScoresAre::logits}, {"sigmoids", ScoresAre::sigmoids}}),
            flag("--pool", "The whole file is one example: one mask, or a batch taken as one set", request.pool)};
  link = {text("--link", "LINK",
               "sign, least-abstain, most-abstain, envelope, largest-gap, largest-share, gap-near:T, threshold:T, "
               "bep:T, argmax, top:K, a file of rules, any or best",
               request.links)};
  epsilon = {
      number("--epsilon", "EPS", "Of a link that looks at gaps; at most, and by default, 1/(2k)", request.epsilon)};
  surrogate = {
      text("--surrogate", "S",
           "In place of the hinge: weston-watkins, crammer-singer, one-vs-all, lee-lin-wahba, formula:TEXT or a "
           "JSON file; with a FUNCTION, margin-rescaling, slack-rescaling, lovasz-unclipped or lovasz-sorted",
           request.surrogate),
      whole("-n", "N", "The number of labels, for a surrogate with one formula", request.n, 1, INT_MAX)};
  function_or_surrogate = function + surrogate;
  function_or_surrogate.front().kind = Option::Kind::optional;
  target = {{"--target", "LOSS",
             "abstain or binary (for the hinge, binary by default if the link never abstains); binary:G, zero-one, "
             "reject:A, top:K, absolute, embedded or a CSV file",
             [&request](const std::string& text) { request.set_target(text); }}};
  tight = {flag("--tight", "Replace each redundant report by an essential one", request.calibration.tight)};
  bound_only = {
      flag("--bound-only", "Just an upper bound on the constant, which may be loose", request.calibration.bound_only)};
  conditions = {
      repeated(text("--given", "CONDITION",
                    "What is known of p: dominant:T, support:LABELS, positives:M, or linear, as in "
                    "'p[+-] + p[-+] <= 1/4'; several must all hold",
                    request.given)),
      flag("--worst", "Also find the largest regret at scores that are nearly optimal", request.calibration.worst)};
  certificate = {output("--certificate", "Save the proof, for lovasz-verify", request.certificate)};
}

}  // namespace lovasz::cli
