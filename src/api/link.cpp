// `link`: the reports that a link gives for a point, or for each row of a file. Direct and exact, at any k.
#include <ostream>

#include "lovasz/base/errors.hpp"
#include "lovasz/io/write/escape.hpp"
#include "lovasz/io/write/file.hpp"
#include "lovasz/io/write/text.hpp"
#include "score_file.hpp"

namespace lovasz::commands {
namespace {

/// In order. Bad input may come to light after some calls.
void for_each_report(ScoreFile& file, const Predictor& predictor, const std::function<void(const Report&)>& use) {
  const auto reports_for = [&](std::span<const Row> rows) {
    std::vector<Report> found;
    for (const Row& row : rows) found.push_back(predictor(file.logits(row).u));
    return found;
  };
  for_each_span_of_rows(
      file.table().k(), [&] { return file.table().next(); }, reports_for,
      [&](const std::vector<Report>& found) { std::ranges::for_each(found, use); });
  file.finish();
}

std::string report_as_csv(const Report& v) {
  std::string line;
  for (int i = 0; i < v.k(); ++i) line += v[i] > 0 ? "1," : v[i] < 0 ? "-1," : "0,";
  line.back() = '\n';
  return line;
}

/// The link, lined up with the scores and, if it is tight, with the function.
Predictor lined_up(const Request& request, ScoreFile* file, Linked& linked) {
  if (request.k && *request.k != linked.k)
    throw BadInput("`k` is {}, but the scores have {}", *request.k, counted(linked.k, "coordinate"));
  Link link = link_of(request, linked.k);
  if (!request.calibration.tight && request.function) throw BadInput("`function` needs `tight`");
  if (!request.calibration.tight) return {std::move(link)};
  if (!request.function)
    throw BadInput("`tight` needs `function` F, because which reports are redundant depends on the function");
  const SetFunction f = function_of(request, {linked.k, linked.elements});
  require_polymatroid(f);
  if (file != nullptr) file->table().match(f.k(), f.elements, "the function");
  if (!f.elements.empty()) linked.elements = f.elements;
  return predictor_of(request, std::move(link), f);
}

}  // namespace

Linked link(const Request& request) {
  if (request.point.has_value() == request.scores.has_value()) throw BadInput("give either `point` or `scores`");
  const std::optional<Score> point = point_of(request);
  std::optional<ScoreFile> file;
  Linked linked;
  if (request.scores) {
    Table& table =
        file.emplace(Table(*request.scores, table_options(request, request.score_columns)), request.scores_are).table();
    if (!request.k) table.refuse_ids_as_data();
    linked.elements = table.names();
    linked.rows = 0;
  }
  linked.k = point ? static_cast<int>(point->size()) : file->table().k();
  const Predictor predictor = lined_up(request, file ? &*file : nullptr, linked);
  linked.title = link_title(predictor.link, request.links.front());
  linked.epsilon = predictor.link.epsilon_if_any();
  linked.tight = request.calibration.tight;
  if (file && file->are_sigmoids()) linked.on_sigmoids = meaning_on_sigmoids(predictor.link);

  const auto link_all = [&](std::ostream* out) {
    const auto use = [&](const Report& v) {
      if (linked.rows) ++*linked.rows;
      linked.abstentions += v.count(0);
      for (int i = 0; request.keep_arrays && i < v.k(); ++i) linked.signs.push_back(static_cast<std::int8_t>(v[i]));
      if (out == nullptr || request.format == Format::json) linked.reports.push_back(v.text());
      if (out != nullptr) *out << report_as_csv(v);
    };
    point ? use(predictor(*point)) : for_each_report(*file, predictor, use);
    linked.shape = point ? ArrayShape{point->size()} : file->table().row_shape();
    if (linked.rows) linked.shape.insert(linked.shape.begin(), *linked.rows);
  };
  linked.file = request.output;
  if (!linked.file) {
    link_all(nullptr);
    return linked;
  }
  write_file(*linked.file, [&](std::ostream& out) {
    if (!linked.elements.empty()) TableWriter(out, TableWriter::Format::csv, linked.elements).finish();
    link_all(&out);
  });
  return linked;
}

}  // namespace lovasz::commands
