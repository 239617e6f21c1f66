// `score`: a trained model's hinge risk, and the links compared on its scores. Direct and exact, at any k.
#include <cmath>
#include <limits>
#include <mutex>
#include <ostream>

#include "lovasz/base/errors.hpp"
#include "lovasz/hinge/learn/hinge.hpp"
#include "lovasz/hinge/learn/rounding.hpp"
#include "lovasz/io/read/pairing.hpp"
#include "lovasz/io/read/words.hpp"
#include "lovasz/io/write/escape.hpp"
#include "lovasz/io/write/file.hpp"
#include "score_file.hpp"

namespace lovasz::commands {
namespace {

TablePair tables_of(const Request& request) {
  const auto is_piped = [](const Data& data) { return data.index() == 0 && std::get<std::string>(data) == "-"; };
  const Data& scores = required(request.scores, "scores");
  if (is_piped(scores) && is_piped(required(request.labels, "labels")))
    throw BadInput("`scores` and `labels` cannot both be standard input");
  if (request.ignore || request.pool || request.values || request.gradients || request.kinks || request.keep_arrays)
    throw BadInput("score does not yet take `ignore`, `pool`, `values`, `gradients`, `kinks` or `keep_arrays`");
  if (request.columns && request.score_columns && request.label_columns)
    throw BadInput("with `score_columns` and `label_columns`, no file is left for `columns`");
  return open_pair(scores, required(request.labels, "labels"),
                   {table_options(request), request.score_columns, request.label_columns});
}

/// The two files, read side by side.
class LabelledScores {
 public:
  struct Example {
    std::int64_t number = 0;  ///< From 1.
    Row scores;
    Label y;
  };

  LabelledScores(TablePair tables, std::optional<ScoresAre> kind)
      : ids_(tables.scores, tables.labels),
        labels_(std::move(tables.labels)),
        scores_(std::move(tables.scores), kind) {}

  int k() { return labels_.table().k(); }
  std::vector<std::string> names() {
    return labels_.table().names().empty() ? scores_.table().names() : labels_.table().names();
  }

  void match(const SetFunction& f) {
    const auto reorder = [&](Table& table) {
      const std::vector<std::string> before = table.names();
      table.match(f.k(), f.elements, "the function");
      return table.names() != before;
    };
    const bool labels_moved = reorder(labels_.table());
    if (reorder(scores_.table()) != labels_moved) {
      throw BadInput("{} has no header of names, so its columns could be in the function's order or the other file's",
                     (labels_moved ? scores_.table() : labels_.table()).file());
    }
  }

  std::optional<Example> next() {
    std::optional<Row> row = scores_.table().next();
    const std::optional<Row> labels = labels_.table().next();
    if (row.has_value() != labels.has_value()) refuse_row_counts(row.has_value());
    if (!row || !labels) return std::nullopt;
    ids_.require_same(*row, *labels);
    return Example{++count_, std::move(*row), labels_.label(*labels)};
  }

  /// Threads may call this at once.
  Score logits(const Example& example) {
    Logits logits = scores_.logits(example.scores);
    for (const int i : logits.saturated) {
      if (sgn(logits.u[i]) == example.y[i]) continue;
      throw BadInput(
          "{}: a sigmoid of exactly {} against its label has an infinite logit, so the hinge cannot be recovered; "
          "save the logits instead, or clamp the sigmoids",
          scores_.table().place(example.scores, i), example.y[i] > 0 ? 0 : 1);
    }
    return std::move(logits.u);
  }

  void finish() const { scores_.finish(); }
  bool are_sigmoids() const { return scores_.are_sigmoids(); }

 private:
  [[noreturn]] void refuse_row_counts(bool more_scores) {
    Table& longer = more_scores ? scores_.table() : labels_.table();
    std::int64_t more = count_ + 1;
    while (longer.next()) ++more;
    throw BadInput("the numbers of rows differ: {} has {} and {} has {}", scores_.table().file(),
                   more_scores ? more : count_, labels_.table().file(), more_scores ? count_ : more);
  }

  IdCheck ids_;
  LabelReader labels_;
  ScoreFile scores_;
  std::int64_t count_ = 0;
};

/// ε goes to the links that have one, and all share one tightening.
std::vector<Predictor> predictors_of(const Request& request, const std::vector<std::string>& texts,
                                     const SetFunction& f) {
  std::vector<Predictor> predictors;
  for (const std::string& text : texts) {
    Link link = link_of(text, f.k(), {});
    if (link.uses_gaps()) link = link_of(text, f.k(), request.epsilon);
    predictors.push_back(predictors.empty() ? predictor_of(request, link, f) : Predictor{link, predictors[0].replace});
  }
  if (request.epsilon && std::ranges::none_of(predictors, &Link::uses_gaps, &Predictor::link))
    throw BadInput("`epsilon` is given, but none of these links has an epsilon");
  return predictors;
}

std::vector<std::string> per_row_header(const SetFunction& f) {
  std::vector<std::string> header{"row", "hinge", "kink"};
  for (const auto& name : f.elements.empty() ? read::counting_names(f.k()) : f.elements)
    header.push_back("gradient_" + name);
  return header;
}

/// The nearest double, in the fewest digits that read back as it; outside their range, as many digits as a double has.
std::string as_double(const Rational& x) {
  if (sgn(x) == 0) return "0";
  const double rounded = nearest_double(x);
  return std::isnormal(rounded) ? fmt::to_string(rounded) : decimal(x, std::numeric_limits<double>::max_digits10);
}

std::string per_row_line(std::int64_t number, const Tangent& tangent) {
  std::string line = fmt::format("{},{},{:d}", number, as_double(tangent.hinge), tangent.kink);
  for (const Rational& slope : tangent.gradient) line += ',' + as_double(slope);
  return line + '\n';
}

/// Also writes a line for each example to `per_row`, if there is one.
Evaluation evaluate_files(const SetFunction& f, const std::vector<Predictor>& predictors, LabelledScores& files,
                          std::ostream* per_row) {
  Evaluation whole(f, predictors);
  std::mutex whole_mutex;
  const auto work = [&](std::span<const LabelledScores::Example> examples) {
    Evaluation part(f, predictors);
    std::string lines;
    for (const auto& example : examples) {
      const Score u = files.logits(example);
      part.add(u, example.y);
      if (per_row != nullptr) lines += per_row_line(example.number, tangent(f, u, example.y));
    }
    const std::lock_guard lock(whole_mutex);
    whole.add(part);
    return lines;
  };
  const auto write = [&](const std::string& lines) {
    if (per_row != nullptr) *per_row << lines;
  };
  for_each_span_of_rows(
      f.k(), [&] { return files.next(); }, work, write);
  files.finish();
  return whole;
}

/// BadInput if f is not a polymatroid; the reason, if that cannot be decided; else nothing.
std::optional<std::string> doubt_about(const SetFunction& f) {
  try {
    require_polymatroid(f);
    return std::nullopt;
  } catch (const PastLimit& past) {
    return past.what();
  }
}

}  // namespace

Scorecard score(const Request& request) {
  LabelledScores files(tables_of(request), request.scores_are);
  const SetFunction f = function_of(request, {files.k(), files.names()});
  files.match(f);
  const std::optional<std::string> doubt = doubt_about(f);
  const auto texts =
      request.links.empty() ? std::vector<std::string>{"sign", "least-abstain", "most-abstain"} : request.links;
  const std::vector<Predictor> predictors = predictors_of(request, texts, f);
  Evaluation evaluation(f, predictors);
  if (request.per_row) {
    write_file(*request.per_row, [&](std::ostream& out) {
      TableWriter(out, TableWriter::Format::csv, per_row_header(f)).finish();
      evaluation = evaluate_files(f, predictors, files, &out);
    });
  } else {
    evaluation = evaluate_files(f, predictors, files, nullptr);
  }

  Scorecard card{f.k(), f.elements, evaluation.examples(), evaluation.hinge_risk(), request.calibration.tight,
                 {},    doubt};
  for (std::size_t i = 0; i < predictors.size(); ++i) {
    const Link& link = predictors[i].link;
    card.links.push_back({link_title(link, texts[i]), link.epsilon_if_any(), evaluation.result(i),
                          files.are_sigmoids() ? meaning_on_sigmoids(link) : ""});
  }
  return card;
}

}  // namespace lovasz::commands
