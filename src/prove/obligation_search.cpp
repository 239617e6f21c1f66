// A vertex's own chain weight on its report is a share, so it bounds the obligation's constant at no cost. Vertices are
// taken in order of that bound, worst first, and once the best ratio so far has reached a bound, that vertex is skipped
// in every simplex. The rest are solved in batches whose sizes do not depend on the number of threads.
#include "lovasz/prove/obligation_search.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_set>

#include "lovasz/prove/obligation.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/support/parallel.hpp"
#include "lovasz/support/progress.hpp"

namespace lovasz {
namespace {

/// λ_j if the report is the simplex's vertex v_j, and else 0.
Rational weight_on(const Report& r, const Simplex& simplex, const Magnitudes& m) {
  const int j = r.k() - r.count(0);
  return simplex.vertex(j) == r ? chain_weight(m, j) : Rational(0);
}

/// A vertex of a piece, which is an obligation in each of the piece's simplices.
struct Corner {
  const Site* site;
  const Magnitudes* m;
  /// A share that the report has in all of them.
  Rational weight;
};

std::vector<Corner> corners_of(const Layout& layout) {
  std::vector<Corner> corners;
  for (const Site& site : layout) {
    const Placement& at = site.placements->front();
    for (const Magnitudes& m : site.piece.vertices) {
      corners.push_back({&site, &m, at.replacement ? Rational(0) : weight_on(site.report(at), at.simplex, m)});
    }
  }
  std::stable_sort(corners.begin(), corners.end(),
                   [](const Corner& a, const Corner& b) { return a.weight < b.weight; });
  return corners;
}

/// Visits one of the corner's placements for each obligation that they give, until `visit` returns false. Placements
/// that only swap equal magnitudes give the same one, and there can be thousands of those.
template <class Visit>
void for_each_distinct(const Corner& corner, const Visit& visit) {
  const Magnitudes& m = *corner.m;
  const int k = static_cast<int>(m.size()) - 2;
  std::vector<int> level(k + 2);
  for (int j = k; j >= 1; --j) level[j] = level[j + 1] + (m[j] > m[j + 1] ? 1 : 0);
  std::unordered_set<std::u16string> seen;
  for (const Placement& at : *corner.site->placements) {
    const Report r = corner.site->report(at);
    std::u16string key(k, 0);
    for (int j = 1; j <= k; ++j) {
      const int i = at.simplex.order[j - 1];
      key[i] = static_cast<char16_t>(3 * at.simplex.signs[i] * level[j] + r[i]);
    }
    if (seen.insert(std::move(key)).second && !visit(at)) return;
  }
}

class Search {
 public:
  Search(const SearchProblem& problem, const Face& face, Standing& standing)
      : problem_(problem),
        face_(face),
        standing_(standing),
        solver_(face.restrict(problem.f)),
        symmetry_(Symmetry::of(problem.f)) {}

  Bound run(const Layout& layout) {
    const std::vector<Corner> corners = corners_of(layout);
    Stage stage("obligations, vertices", corners.size());
    // One simplex first. It usually holds the worst case, and then most of the other simplices need no look.
    for (const Corner& corner : corners) {
      if (is_open(corner) && corner.site->placements->size() > 1) consider(corner, corner.site->placements->front());
    }
    solve_batch();
    for (auto corner = corners.begin(); corner != corners.end(); ++corner) {
      const auto next = [&](const Placement& at) {
        consider(*corner, at);
        if (seen_.size() >= next_forecast_) require_few_programs({corner, corners.end()});
        return is_open(*corner);
      };
      if (is_open(*corner)) for_each_distinct(*corner, next);
      stage.advance();
    }
    solve_batch();
    bound_.constant = standing_.constant;
    return std::move(bound_);
  }

 private:
  using Pair = std::pair<Score, Report>;

  struct Task {
    const Site* site;
    const Placement* at;
    Score u;
    Report r;
  };

  bool suffices(const Rational& share) const {
    return share > 0 && (standing_.refuted || bound_from_share(share, problem_.target) <= standing_.constant);
  }

  bool is_open(const Corner& corner) const {
    return !standing_.final() && !suffices(corner.weight) && !(standing_.refuted && corner.site->piece.tied);
  }

  /// Once the ratio has had time to settle, counts what is left, so that a hopeless search ends now and not in an hour.
  void require_few_programs(std::span<const Corner> rest) {
    std::size_t programs = seen_.size();
    for (const Corner& corner : rest) {
      // Corners with one placement each may be the same obligation, and replacements may inherit a share.
      const auto& placements = *corner.site->placements;
      if (programs > limit::programs || !is_open(corner) || placements.size() == 1 || placements.front().replacement)
        continue;
      for_each_distinct(corner, [&](const Placement&) { return ++programs <= limit::programs; });
    }
    if (programs > limit::programs) {
      throw PastLimit(
          "the sharp constant needs more linear programs than the limit of {}; try a smaller k, or --bound-only",
          limit::programs);
    }
    next_forecast_ = limit::programs + 1;
  }

  Pair representative(const Score& u, const Report& r) const {
    const Relabelling there = symmetry_.to_representative(u, r);
    return {there(u), there(r)};
  }

  /// A replacement inherits part of the weight of the report that it replaces.
  Rational inherited_share(const Corner& corner, const Placement& at) {
    const Report replaced = report_of(corner.site->piece.cell.outcome, at.simplex);
    Rational own = weight_on(*at.replacement, at.simplex, *corner.m);
    const Rational weight = weight_on(replaced, at.simplex, *corner.m);
    if (weight == 0 || suffices(own)) return own;

    const auto [known, is_new] = shares_in_reports_.try_emplace({replaced, *at.replacement});
    if (is_new) {
      const Settlement settlement =
          solver_.settle(embed(replaced), solver_.losses(*at.replacement), Target::abstain, {});
      known->second = 1 / settlement.constant.value();
      record(bound_, embed(replaced), *at.replacement, settlement);
    }
    return own + weight * known->second;
  }

  void consider(const Corner& corner, const Placement& at) {
    if (at.replacement && suffices(inherited_share(corner, at))) return;
    Task task{corner.site, &at, at.simplex.point(*corner.m), corner.site->report(at)};
    // A refuted pair may come up again in a piece that is free of ties.
    if (!seen_.emplace(representative(task.u, task.r), corner.site->piece.tied).second) return;
    batch_.push_back(std::move(task));
    if (batch_.size() >= batch_size_) solve_batch();
  }

  std::vector<Rational> losses(const Report& r) const {
    if (face_.is_whole()) return solver_.losses(r);
    const int k = static_cast<int>(face_.free.size());
    std::vector<Rational> values;
    for (Subset y = 0; y < single(k); ++y)
      values.push_back(abstain_loss(problem_.f, r, face_.lift(unpack_label(y, k))));
    return values;
  }

  void solve_batch() {
    const std::optional<Rational> enough = standing_.refuted ? std::nullopt : std::optional(standing_.constant);
    const std::vector<Settlement> settlements = parallel_map(batch_.size(), [&](std::size_t i) {
      return solver_.settle(face_.restrict(batch_[i].u), losses(batch_[i].r), problem_.target, enough);
    });
    for (std::size_t i = 0; i < batch_.size() && !standing_.final(); ++i) take_in(batch_[i], settlements[i]);
    batch_.clear();
    // Small batches first, while the ratio still rises quickly.
    constexpr std::size_t largest_batch = 128;
    batch_size_ = std::min(batch_size_ + 1 + batch_size_ / 4, largest_batch);
  }

  void take_in(const Task& task, const Settlement& settlement) {
    if (!settlement.constant) {
      constexpr std::size_t few = 3;
      const auto simplest = face_.free.size() <= few
                                ? solver_.simplest_refutation(face_.restrict(task.u), losses(task.r), problem_.target)
                                : std::nullopt;
      Witness witness = witness_of(task, simplest.value_or(settlement.distribution));
      if (!standing_.refuted || !witness.ties) standing_ = {0, std::move(witness), true};
    } else if (!standing_.refuted) {
      if (face_.is_whole()) record(bound_, task.u, task.r, settlement);
      if (*settlement.constant > standing_.constant)
        standing_ = {*settlement.constant, witness_of(task, settlement.distribution), false};
    }
  }

  Witness witness_of(const Task& task, const Weights& on_face) const {
    const Simplex& simplex = task.at->simplex;
    const Magnitudes approach = simple_point_inside(task.site->piece, simplex);
    const bool ties = has_tie(problem_.link, simplex, approach) || (problem_.tight && approach[simplex.k()] == 0);
    const Relabelling back = task.at->origin.value_or(Symmetry{simplex.k()}.to_representative(simplex));
    Weights p;
    for (const auto& [y, weight] : on_face) p[back(face_.lift(y))] = weight;
    const Report better = face_.lift(solver_.best(problem_.target, Distribution(on_face)));
    return {Distribution(p), back(simplex), back(task.u), back(simplex.point(approach)),
            back(task.r),    back(better),  ties,         {}};
  }

  const SearchProblem& problem_;
  const Face& face_;
  Standing& standing_;
  ObligationSolver solver_;
  Symmetry symmetry_;
  Bound bound_;
  std::set<std::pair<Pair, bool>> seen_;
  std::map<std::pair<Report, Report>, Rational> shares_in_reports_;
  std::vector<Task> batch_;
  std::size_t batch_size_ = 1;
  std::size_t next_forecast_ = 2000;
};

}  // namespace

Bound search_obligations(const SearchProblem& problem, const Face& face, const Layout& layout, Standing& standing) {
  return Search(problem, face, standing).run(layout);
}

Rational largest_chain_bound(const Layout& layout, Target target) {
  for (const Corner& corner : corners_of(layout)) {
    if (corner.weight > 0) return bound_from_share(corner.weight, target);
  }
  return 0;
}

}  // namespace lovasz
