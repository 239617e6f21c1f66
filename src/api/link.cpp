// `link`: the reports that a link gives for a point, or for each row of a file. Direct and exact, at any k.
#include "lovasz/base/errors.hpp"
#include "lovasz/io/write/text.hpp"
#include "row_files.hpp"
#include "score_file.hpp"

namespace lovasz::commands {
namespace {

Report report_for(const Predictor& predictor, Reals u) {
  const PlacedScore placed = logits_of(std::move(u)).placed();
  return predictor.tightened(predictor.link.apply(placed), placed.simplex);
}

/// Calls `use`, in order, with what `work` makes of each row's logits, and gives the number of rows. Bad input may come
/// to light after some calls.
template <class Work, class Use>
std::size_t for_each_row(ScoreFile& file, const Work& work, const Use& use) {
  using Results = std::vector<std::invoke_result_t<Work, Reals>>;
  const auto work_on = [&](std::span<const Row> rows) {
    Results results(rows.size());
    std::ranges::transform(rows, results.begin(), [&](const Row& row) { return work(file.logits(row)); });
    return results;
  };
  std::size_t count = 0;
  const auto use_all = [&](Results& results) {
    for (auto& result : results) use(std::move(result), ++count);
  };
  for_each_span_of_rows(
      file.table().k(), [&] { return file.table().next(); }, work_on, use_all);
  file.finish();
  return count;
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

/// Counts the report, and puts it wherever the request wants it.
void keep(const Request& request, const Report& v, SignWriter* writer, Linked& linked) {
  if (linked.rows) ++*linked.rows;
  linked.abstentions += v.count(0);
  if (writer == nullptr || request.format == Format::json) linked.reports.push_back(v.text());
  std::vector<std::int8_t> signs(v.k());
  for (int i = 0; i < v.k(); ++i) signs[i] = static_cast<std::int8_t>(v[i]);
  if (writer != nullptr) writer->write(signs);
  if (request.keep_arrays) linked.signs.insert(linked.signs.end(), signs.begin(), signs.end());
}

}  // namespace

Linked link(const Request& request) {
  if (request.point.has_value() == request.scores.has_value()) throw BadInput("give either `point` or `scores`");
  if (request.ignore) throw BadInput("`ignore` needs labels, which only score takes");
  Linked linked;
  // The one example, unless each row is one.
  std::optional<Reals> whole = point_of(request);
  std::optional<ScoreFile> file;
  std::size_t rows = 0;
  if (request.scores) {
    Table& table =
        file.emplace(Table(*request.scores, table_options(request, request.score_columns)), request.scores_are).table();
    if (!request.k) table.refuse_ids_as_data();
    linked.k = table.k();
    linked.rows = 0;
    if (request.pool) {
      rows = for_each_row(
          *file, [](Reals u) { return u; },
          [&, &pooled = whole.emplace()](Reals u, std::size_t row) {
            linked.k = pooled_size(table, row);
            append_row(pooled, std::move(u));
          });
    } else {
      linked.elements = table.names();
    }
  } else {
    linked.k = static_cast<int>(std::get<Score>(whole.value()).size());
  }
  const Predictor predictor = lined_up(request, file && !whole ? &*file : nullptr, linked);
  linked.title = link_title(predictor.link, request.links.front());
  linked.epsilon = predictor.link.epsilon_if_any();
  linked.tight = request.calibration.tight;
  if (file && file->are_sigmoids()) linked.on_sigmoids = meaning_on_sigmoids(predictor.link);
  linked.file = request.output;
  const auto shape = [&] {
    return file ? file->table().shape_of(rows) : ArrayShape{static_cast<std::size_t>(linked.k)};
  };

  with_file(linked.file, [&](std::ostream* out) {
    std::optional<SignWriter> writer;
    if (out != nullptr)
      writer.emplace(*out, linked.file.value(), shape(), file ? file->table().k() : linked.k,
                     file && whole ? file->table().names() : linked.elements);
    const auto use = [&](const Report& v, std::size_t /*row*/) {
      keep(request, v, writer ? &*writer : nullptr, linked);
    };
    if (whole) {
      use(report_for(predictor, std::move(*whole)), 1);
    } else {
      rows = for_each_row(
          file.value(), [&](Reals u) { return report_for(predictor, std::move(u)); }, use);
    }
    if (writer) writer->finish();
  });
  linked.shape = shape();
  if (file) linked.division = division_of(file->table(), rows, request.pool);
  return linked;
}

}  // namespace lovasz::commands
