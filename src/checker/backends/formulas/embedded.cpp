// The discrete loss that a surrogate embeds: the candidates that are alone optimal at some distribution. Each orbit
// has a witness one way or the other (lemma `essential-witness`).
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "candidates.hpp"
#include "claims.hpp"
#include "core/integer.hpp"
#include "core/reading.hpp"
#include "core/require.hpp"
#include "neighbours.hpp"
#include "rules/multipliers.hpp"
#include "symmetries.hpp"

namespace lovasz::checker::formulas {
namespace {

/// Whether a mixture's mean is at most `bound` at every label.
bool mean_is_at_most(const Json& mixture, const Scaled& bound, const Surrogate& surrogate) {
  const auto losses = [&](const std::string& name) { return surrogate.at(surrogate.score_named(name)); };
  const Excess excess = excess_over(mixture, bound, losses, surrogate.work);
  require(excess.total > 0, "a mixture is empty");
  return std::ranges::min(excess.sum.numerators) >= 0;
}

/// Returns the entry for the findings if the point is essential, and else null. `neighbours` may be null.
Json check_orbit(const Json& witness, const Score& u, const Candidates& candidates, const Neighbours* neighbours,
                 const Surrogate& surrogate) {
  const Scaled& losses = surrogate.at(u);
  if (const Json* distribution = find(witness, "distribution")) {
    const Scaled p = surrogate.labels.distribution(*distribution, surrogate.work);
    const bool is_local = neighbours != nullptr && neighbours->show_alone_optimal(losses, p, candidates.corners());
    require(is_local || candidates.is_alone_optimal(losses, p), "the point is not alone optimal at its distribution");
    Json entry;
    entry["point"] = written_score(u);
    entry["losses"] = written(losses);
    entry["distribution"] = surrogate.labels.written(p);
    return entry;
  }
  const Json& mixture = field(witness, "mixture");
  for (const auto& entry : entries_of(mixture)) {
    require(surrogate.at(surrogate.score_named(entry.first)) != losses,
            "the mixture holds a score with the point's own losses");
  }
  require(mean_is_at_most(mixture, losses, surrogate), "the mixture's mean is above the point's losses at some label");
  return nullptr;
}

/// Checks that each orbit has exactly one witness. Appends the finding's entry for each essential orbit to `orbits`,
/// and returns the numbers of those orbits.
std::vector<std::size_t> check_orbits(const Json& value, const Candidates& candidates, const Neighbours* neighbours,
                                      const Surrogate& surrogate, Json& orbits) {
  const Json::array_t& witnesses = as_array(value);
  require(witnesses.size() == candidates.orbits().size(), "there are ", candidates.orbits().size(), " orbits, but ",
          witnesses.size(), " witnesses");
  std::vector<std::size_t> orbit_of(witnesses.size());
  std::vector<Json> entries(witnesses.size());
  surrogate.work.for_each(witnesses.size(), 4096, 0, [&](std::size_t i) {
    within(join("witness ", i + 1), [&] {
      const Score u = surrogate.score_named(as_text(field(witnesses[i], "point")));
      orbit_of[i] = candidates.orbit_of(u);
      entries[i] = check_orbit(witnesses[i], u, candidates, neighbours, surrogate);
    });
  });
  std::unordered_set<std::size_t> met;
  std::vector<std::size_t> essential;
  for (std::size_t i = 0; i < witnesses.size(); ++i) {
    require(met.insert(orbit_of[i]).second, "witness ", i + 1, " is about the same orbit as an earlier one");
    if (entries[i].is_null()) continue;
    essential.push_back(orbit_of[i]);
    entries[i]["size"] = text(candidates.orbits()[orbit_of[i]].size);
    orbits.push_back(std::move(entries[i]));
  }
  return essential;
}

/// Checks that the surrogate's least risk is `factor` times the target's, at every distribution (lemma `multiple`).
Json check_multiple(const Json& value, const std::vector<std::size_t>& essential, const Candidates& candidates,
                    const Surrogate& surrogate) {
  const Target target = target_of(value, surrogate);
  const Rational factor = as_positive(field(value, "factor"));
  std::vector<const Json*> mixtures(target.reports.size());
  for (const auto& [report, mixture] : entries_of(field(value, "mixtures")))
    mixtures[target.reports.index(report)] = &mixture;
  std::unordered_set<Scaled, IntegersHash> rows;
  for (std::size_t r = 0; r < target.reports.size(); ++r) {
    surrogate.work.spend(16 * surrogate.labels.size(), target.row(r).bits() + bits(factor));
    const Scaled row = lowest_terms(Scaled{.numerators = Integers(surrogate.labels.size())}.add(factor, target.row(r)));
    require(mixtures[r] != nullptr ? mean_is_at_most(*mixtures[r], row, surrogate) : candidates.contains(row),
            "nothing shows that the surrogate does as well as the report ", shown(target.reports[r]));
    rows.insert(row);
  }
  for (const std::size_t orbit : essential) {
    for (const Candidates::Candidate& member : candidates.members(orbit)) {
      require(
          rows.contains(member.losses), "the essential losses ", [&] { return written(member.losses).dump(); },
          " are not ", factor, " times a row of the target");
    }
  }
  return {{"factor", text(factor)}, {"target", understood(target)}};
}

Json listed(const std::vector<std::size_t>& orbits, const Candidates& candidates, Work& work) {
  std::vector<Candidates::Candidate> all;
  for (const std::size_t orbit : orbits) std::ranges::move(candidates.members(orbit), std::back_inserter(all));
  work.list(all.size());
  sort_by_losses(all, work);
  Json list;
  for (const auto& [losses, point] : all)
    list.push_back({{"point", written_score(point)}, {"losses", written(losses)}});
  return list;
}

}  // namespace

Json check_embedded(const Json& claim, const Surrogate& surrogate) {
  const Symmetries symmetries = as_symmetries(claim, surrogate);
  std::optional<Neighbours> neighbours;
  if (const Json* local = find(claim, "local"); local != nullptr && as_flag(*local))
    neighbours.emplace(surrogate, symmetries);
  const Candidates candidates(surrogate, symmetries, [&](const Cone& /*chamber*/, const auto& corners) {
    if (neighbours) neighbours->add_chamber(corners);
  });
  Json finding = new_finding(!symmetries.empty());
  cite(finding, {"candidates", "essential-witness"});
  if (neighbours) cite(finding, {"local-optimum"});
  const std::vector<std::size_t> essential = check_orbits(
      field(claim, "witnesses"), candidates, neighbours ? &*neighbours : nullptr, surrogate, finding["orbits"]);
  Integer essential_count;
  Integer candidate_count;
  for (const std::size_t orbit : essential) essential_count += candidates.orbits()[orbit].size;
  for (const Candidates::Orbit& orbit : candidates.orbits()) candidate_count += orbit.size;
  finding["essential_count"] = text(essential_count);
  finding["candidate_count"] = text(candidate_count);
  finding["chambers"] = std::to_string(candidates.chambers());
  if (essential_count <= 1000) finding["essential"] = listed(essential, candidates, surrogate.work);
  if (const Json* multiple = find(claim, "multiple")) {
    finding["multiple"] =
        within("multiple", [&] { return check_multiple(*multiple, essential, candidates, surrogate); });
    cite(finding, {"multiple"});
  }
  return finding;
}

}  // namespace lovasz::checker::formulas
