// `link`: the reports that a link gives for a point, or for each row of a file. Direct and exact, at any k.
#include "judges.hpp"
#include "labelled_scores.hpp"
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
    count += results.size();
    for (auto& result : results) use(std::move(result));
  };
  for_each_span_of_rows(
      file.table().k(), [&] { return file.table().next(); }, work_on, use_all);
  if (!file.kind_is_known()) refuse_unknown_kind(file.table().file());
  return count;
}

/// The link, lined up with the scores and, if it is tight, with the function. `linked` has their k and their names.
Predictor lined_up(const Request& request, Table* table, Linked& linked) {
  if (request.k && *request.k != linked.k)
    throw BadInput("`k` is {}, but the scores have {}", *request.k, counted(linked.k, "coordinate"));
  Link link = link_of(request, linked.k, request.function ? names_of_hinge(linked.k) : RuleNames());
  const bool reads_losses = !link.labels().empty();
  if (!reads_losses) link = for_the_hinge(link);
  linked.title = link_title(link, request.links.front());
  linked.epsilon = link.epsilon_if_any();
  linked.tight = request.calibration.tight;
  if (table != nullptr && request.scores_are == ScoresAre::sigmoids) linked.on_sigmoids = meaning_on_sigmoids(link);
  if (!linked.tight && !reads_losses) {
    if (request.function) throw BadInput("`function` needs `tight`, or rules that read L(u, LABEL)");
    return {std::move(link)};
  }
  if (!request.function)
    throw BadInput("`tight` needs `function` F, because which reports are redundant depends on the function");
  const SetFunction f = function_of(request, {linked.k, linked.elements});
  require_polymatroid(f);
  if (table != nullptr)
    request.pool ? refuse_names_in_pool(f, *table) : table->match(f.k(), f.elements, "the function");
  if (!f.elements.empty()) linked.elements = f.elements;
  return predictor_of(request, link.to_apply_for(f), f);
}

using ReportSink = std::function<void(const Report&)>;

/// Counts the reports that `make` hands on, and puts them wherever the request wants them.
void keep_reports(const Request& request, const RowLayout& layout, Linked& linked,
                  const std::function<void(const ReportSink&)>& make) {
  linked.file = request.output;
  with_file(linked.file, [&](std::ostream* out) {
    std::optional<SignWriter> writer;
    if (out != nullptr) writer.emplace(*out, linked.file.value(), layout);
    make([&](const Report& v) {
      linked.abstentions += v.count(0);
      if (!writer || request.format == Format::json) linked.reports.push_back(v.text());
      std::vector<std::int8_t> signs(v.k());
      for (int i = 0; i < v.k(); ++i) signs[i] = static_cast<std::int8_t>(v[i]);
      if (writer) writer->write(signs);
      if (request.keep_arrays) linked.signs.insert(linked.signs.end(), signs.begin(), signs.end());
    });
    if (writer) writer->finish();
  });
}

void link_point(const Request& request, const Score& u, Linked& linked) {
  linked.k = static_cast<int>(u.size());
  linked.shape = {u.size()};
  const Predictor predictor = lined_up(request, nullptr, linked);
  keep_reports(request, {linked.shape, linked.k, linked.elements}, linked,
               [&](const ReportSink& keep) { keep(predictor(u)); });
}

// These two give the number of the table's rows.
std::size_t link_each_row(const Request& request, ScoreFile& file, Linked& linked) {
  Table& table = file.table();
  linked.k = table.k();
  linked.elements = table.names();
  const Predictor predictor = lined_up(request, &table, linked);
  const auto report = [&](Reals u) { return report_for(predictor, std::move(u)); };
  keep_reports(request, {table.shape_of(1), table.k(), linked.elements}, linked,
               [&](const ReportSink& keep) { linked.rows = for_each_row(file, report, keep); });
  return linked.rows.value();
}

std::size_t link_pooled(const Request& request, ScoreFile& file, Linked& linked) {
  Table& table = file.table();
  Reals pooled;
  std::size_t rows = 0;
  for_each_row(
      file, [](Reals u) { return u; },
      [&](Reals u) {
        linked.k = pooled_size(table, ++rows);
        append_row(pooled, std::move(u));
      });
  linked.rows = 1;
  const Predictor predictor = lined_up(request, &table, linked);
  keep_reports(request, {table.shape_of(rows), table.k(), table.names()}, linked,
               [&](const ReportSink& keep) { keep(report_for(predictor, std::move(pooled))); });
  return rows;
}

/// As `score` judges it: by the link for the coordinates that are kept. The others get 0.
Report report_on_kept(Judges& judges, Example example) {
  Report whole(example.k, 0);
  if (example.kept.empty()) return whole;
  const Report v = report_for(judges.on(example.kept)->predictors.front(), std::move(example.u));
  for (int i = 0; i < v.k(); ++i) whole.set(example.kept[i], v[i]);
  return whole;
}

void link_labelled(const Request& request, Linked& linked) {
  LabelledScores input(request);
  Table& table = input.scores().table();
  std::optional<Example> pooled = request.pool ? std::optional(input.pooled()) : std::nullopt;
  linked.k = pooled ? pooled->k : input.k();
  if (!pooled) linked.elements = input.names();
  const Predictor whole = lined_up(request, nullptr, linked);
  if (input.scores().are_sigmoids()) linked.on_sigmoids = meaning_on_sigmoids(whole.link);
  // Without a function the link does not depend on one, and any will do.
  const SetFunction f = request.function ? function_of(request, {linked.k, linked.elements}) : hamming(linked.k);
  input.match(f);
  Judges judges(request, f);
  const auto link_rows = [&](std::span<const LabelledScores::Rows> batch) {
    std::vector<Report> reports;
    for (const LabelledScores::Rows& rows : batch) reports.push_back(report_on_kept(judges, input.example(rows)));
    return reports;
  };
  const auto next = [&] {
    std::optional<LabelledScores::Rows> rows = input.next();
    if (rows) linked.ignored += rows->y.count(0);
    return rows;
  };
  const RowLayout layout{table.shape_of(pooled ? input.rows_read() : 1), input.k(), input.names()};
  keep_reports(request, layout, linked, [&](const ReportSink& keep) {
    if (pooled) {
      linked.ignored = pooled->k - pooled->kept.size();
      keep(report_on_kept(judges, std::move(*pooled)));
    } else {
      for_each_span_of_rows(linked.k, next, link_rows,
                            [&](const auto& reports) { std::ranges::for_each(reports, keep); });
    }
    if (!input.scores().kind_is_known()) refuse_unknown_kind(table.file());
  });
  for (const std::string& remark : input.remarks(false)) request.note(printable(remark));
  linked.abstentions -= linked.ignored;
  if (linked.ignored > 0 && !request.epsilon) linked.epsilon.reset();
  linked.rows = request.pool ? 1 : input.rows_read();
  linked.shape = table.shape_of(input.rows_read());
  linked.division = division_of(table, input.rows_read(), request.pool);
}

}  // namespace

Linked link(const Request& request) {
  if (request.point.has_value() == request.scores.has_value()) throw BadInput("give either `point` or `scores`");
  Linked linked;
  if (!request.scores) {
    link_point(request, point_of(request).value(), linked);
    return linked;
  }
  if (request.labels) {
    link_labelled(request, linked);
    return linked;
  }
  ScoreFile file(Table(*request.scores, table_options(request, request.score_columns)), request.scores_are);
  if (const std::optional<std::string> remark = file.table().remark()) request.note(printable(*remark));
  if (!request.k) file.table().refuse_ids_as_data();
  const std::size_t rows = request.pool ? link_pooled(request, file, linked) : link_each_row(request, file, linked);
  linked.shape = file.table().shape_of(rows);
  linked.division = division_of(file.table(), rows, request.pool);
  return linked;
}

}  // namespace lovasz::commands
