// Rows stay as they are stored, and one class at a time is decoded.
#include "class_scores.hpp"

#include <cmath>
#include <map>

#include "lovasz/base/errors.hpp"
#include "lovasz/io/read/array_rows.hpp"
#include "lovasz/io/read/words.hpp"

namespace lovasz::commands {
namespace {

/// The axes from this one on, without those of length 1.
ArrayShape long_axes(const Table& table, std::size_t first) {
  ArrayShape shape = table.shape().value_or(ArrayShape());
  shape.erase(shape.begin(), shape.begin() + static_cast<long>(std::min(first, shape.size())));
  std::erase(shape, 1);
  return shape;
}

/// Of two tables with as many sites. A flat one goes with any other.
bool lie_alike(const ArrayShape& a, const ArrayShape& b) { return a.size() < 2 || b.size() < 2 || a == b; }

std::string shape_in_words(const Table& table) {
  if (const auto shape = table.shape())
    return fmt::format("{} has the shape {}", table.file(), read::shape_text(*shape));
  return fmt::format("{} has {} columns", table.file(), table.k());
}

}  // namespace

ClassScores::ClassScores(const Request& request)
    : classes_(request.classes.value()),
      pool_(request.pool),
      needs_places_(request.gradients || request.keep_arrays),
      ignore_(request.ignore),
      probabilities_(required(request.scores, "scores"), table_options(request)),
      labels_(required(request.labels, "labels"), table_options(request)) {
  if (request.values && values_.emplace(*request.values, table_options(request)).k() != 1)
    throw BadInput("{}, and `values` takes one number for each example", shape_in_words(*values_));
  if (request.gradients) gradients_.emplace(*request.gradients, table_options(request));
  require_fitting_shapes();
}

void ClassScores::require_fitting_shapes() const {
  const ArrayShape shape = probabilities_.shape().value_or(ArrayShape());
  if (probabilities_.k() != static_cast<long>(classes_) * sites() ||
      (shape.size() > 2 && std::cmp_not_equal(shape[1], classes_)) ||
      !lie_alike(long_axes(probabilities_, 2), long_axes(labels_, 1))) {
    throw BadInput(
        "{0} and {1}. With {2} `classes`, the probabilities are N x {2} x H x W, and the labels are N x H x W, with "
        "the "
        "number of a class at each site",
        shape_in_words(probabilities_), shape_in_words(labels_), classes_);
  }
  if (gradients_ && (gradients_->k() != probabilities_.k() || gradients_->names() != probabilities_.names() ||
                     !lie_alike(long_axes(*gradients_, 1), long_axes(probabilities_, 1))))
    throw BadInput("{} and {}; they must be laid out alike", shape_in_words(probabilities_),
                   shape_in_words(*gradients_));
}

bool ClassScores::read_row(Rows& rows) {
  std::optional<Row> first = probabilities_.next();
  const auto read_beside = [&](Table& table, std::vector<Row>& into) {
    std::optional<Row> row = table.next();
    if (row.has_value() != first.has_value()) {
      throw BadInput("the numbers of rows differ: {} has {}, and {} has more", (row ? probabilities_ : table).file(),
                     rows_, (row ? table : probabilities_).file());
    }
    if (row) into.push_back(std::move(*row));
  };
  read_beside(labels_, rows.labels);
  if (gradients_) read_beside(*gradients_, rows.gradients);
  if (!first) return false;
  rows.probabilities.push_back(std::move(*first));
  ++rows_;
  if (pool_) pooled_size(needs_places_ ? probabilities_ : labels_, rows_);
  return true;
}

std::optional<ClassScores::Rows> ClassScores::next() {
  Rows rows;
  while (read_row(rows) && pool_) poll_cancellation();
  if (values_) rows.value = values_->next();
  if (values_ && rows.value.has_value() == rows.labels.empty())
    throw BadInput("{} must have one value for each example, and not their mean", values_->file());
  if (rows.labels.empty()) return std::nullopt;
  rows.number = ++examples_;
  return rows;
}

int ClassScores::class_at(const Row& row, int site) const {
  const std::string text = read::lower_case(labels_.text(row, site));
  if (ignore_ && (text.empty() ? "nan" : text) == read::lower_case(*ignore_)) return ignored;
  if (is_number(text)) {
    const Rational label = parse_number(text);
    if (ignore_ && is_number(*ignore_) && label == parse_number(*ignore_)) return ignored;
    if (label.get_den() == 1 && label >= 0 && label < classes_) return static_cast<int>(label.get_num().get_si());
  }
  throw BadInput("{}: {} is not one of the classes 0 to {}; `ignore` leaves a value out", labels_.place(row, site),
                 text.empty() ? "an empty cell" : read::cited(text), classes_ - 1);
}

std::vector<int> ClassScores::labels(const Rows& rows) const {
  std::vector<int> labels;
  std::map<std::string_view, int> spellings;
  for (const Row& row : rows.labels) {
    for (int site = 0; site < sites(); ++site) {
      const auto [entry, is_new] = spellings.try_emplace(labels_.cell(row, site));
      if (is_new) entry->second = class_at(row, site);
      labels.push_back(entry->second);
    }
  }
  return labels;
}

Example ClassScores::of_class(const Rows& rows, std::span<const int> labels, int c) const {
  Example example;
  example.number = rows.number;
  example.k = static_cast<int>(labels.size());
  example.y = Label(example.k - static_cast<int>(std::ranges::count(labels, ignored)), 1);
  if (gradients_) example.gradient.emplace();
  for (int r = 0; r < std::ssize(rows.probabilities); ++r) {
    std::vector<int> kept;
    std::vector<int> all;
    for (int site = 0; site < sites(); ++site) {
      const int i = r * sites() + site;
      if (gradients_) all.push_back(c * sites() + site);
      if (needs_places_) example.places.push_back((r * classes_ + c) * sites() + site);
      if (labels[i] == ignored) continue;
      example.y.set(static_cast<int>(example.kept.size()), labels[i] == c ? 1 : -1);
      example.kept.push_back(i);
      kept.push_back(c * sites() + site);
    }
    Reals p = probabilities_.reals(rows.probabilities[r], kept);
    const auto require_probabilities = [&](const auto& numbers) {
      const auto stray = std::ranges::find_if(numbers, [](const auto& x) { return x < 0 || x > 1; });
      if (stray == numbers.end()) return;
      throw BadInput("{}: {} is no probability; with `classes`, give the softmax of the logits",
                     probabilities_.place(rows.probabilities[r], kept[stray - numbers.begin()]), decimal(*stray, 9));
    };
    std::visit(require_probabilities, p);
    append_row(example.u, std::move(p));
    if (!gradients_ || !example.gradient) continue;
    OwnNumbers own = own_numbers(*gradients_, rows.gradients[r], all);
    for (const int site : own.not_finite) example.gradient->not_finite.push_back(r * sites() + site);
    append_row(example.gradient->numbers, std::move(own.numbers));
  }
  Precision precision = precision_in(probabilities_, example.u);
  if (gradients_ && example.gradient)
    precision = std::min(precision, precision_in(*gradients_, example.gradient->numbers));
  if (const std::optional<OwnNumbers> own = value(rows); own && values_)
    precision = std::min(precision, precision_in(*values_, own->numbers));
  example.precision = precision;
  return example;
}

std::optional<OwnNumbers> ClassScores::value(const Rows& rows) const {
  if (!values_ || !rows.value) return std::nullopt;
  return own_numbers(*values_, *rows.value, all_coordinates(1));
}

void ClassScores::require_distribution(const Rows& rows, int site, double sum) const {
  constexpr double past_rounding = 0.02;
  if (std::abs(sum - 1) <= past_rounding) return;
  throw BadInput("the probabilities for {} sum to {:.4g}, and not to 1; take the softmax along the axis of the classes",
                 labels_.place(rows.labels[site / sites()], site % sites()), sum);
}

}  // namespace lovasz::commands
