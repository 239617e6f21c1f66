// For a plain f, only the set Z on which a report abstains matters. With the loops set aside, it is essential exactly
// when Z is closed and each i in Z interacts with the rest of Z: for some E outside Z, i adds more to E than to E∪Z−i.
#include <algorithm>
#include <memory>

#include "lovasz/model/loss_table.hpp"
#include "lovasz/prove/essential.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/support/parallel.hpp"
#include "lovasz/support/progress.hpp"

namespace lovasz {
namespace {

mpz_class sign_choices(int predictions) { return mpz_class(1) << predictions; }

/// Nothing interacts, so a report is essential when it predicts everything but loops.
Essentials rule_for_weights(const SetFunction& f) {
  const auto loops = static_cast<int>(std::count(f.values().begin(), f.values().end(), 0));
  const auto contains = [f](const Report& v) {
    for (int i = 0; i < f.k(); ++i) {
      if (v[i] == 0 && f.values()[i] != 0) return false;
    }
    return true;
  };
  return {{sign_choices(f.k() - loops), false, {}}, contains};
}

Essentials rule_by_size(const SetFunction& f) {
  const int k = f.k();
  const LossTable loss(f);
  std::vector<Integer> gain;
  gain.reserve(k);
  for (int s = 0; s < k; ++s) gain.push_back(loss.f(Counts{s + 1}) - loss.f(Counts{s}));
  if (gain[0] == 0) return {{1, false, {}}, [](const Report&) { return true; }};

  std::vector<bool> essential(k + 1);
  mpz_class count = 0;
  mpz_class sets = 1;
  for (int z = 0; z <= k; ++z) {
    bool interacts = z == 0;
    for (int e = 0; !interacts && z > 1 && e + z <= k; ++e) interacts = gain[e] > gain[e + z - 1];
    essential[z] = interacts && (z == k || gain[z] > 0);
    if (essential[z]) count += sets * sign_choices(k - z);
    sets = sets * (k - z) / (z + 1);
  }
  return {{count, false, {}}, [essential](const Report& v) { return essential[v.count(0)]; }};
}

bool may_abstain_on(const LossTable& loss, Subset z, Subset rest) {
  const auto f = [&](Subset set) -> const Integer& { return loss.f(set, 0); };
  bool closed = true;
  for_each_element(rest, [&](int j) { closed = closed && f(z | single(j)) > f(z); });
  if (!closed) return false;

  Subset waiting = z;
  for (Subset e = 0; waiting != 0; e = (e - rest) & rest) {
    for_each_element(waiting, [&](int i) {
      if (f(e | single(i)) - f(e) > f(e | z) - f((e | z) ^ single(i))) waiting ^= single(i);
    });
    if (e == rest) break;
  }
  return waiting == 0;
}

Essentials rule_for_table(const SetFunction& f) {
  const int k = f.k();
  if (k > limit::reports_table)
    throw PastLimit("the essential reports of a table are limited to k <= {}", limit::reports_table);
  const LossTable loss(f);
  Subset ground = 0;
  for_each_element(first(k), [&](int i) { ground |= loss.f(single(i), 0) == 0 ? 0 : single(i); });

  constexpr Subset chunk = 256;
  std::vector<char> essential(single(k));
  Stage stage("essential reports", essential.size());
  parallel_for((essential.size() + chunk - 1) / chunk, [&](std::size_t part) {
    for (Subset z = part * chunk; z < std::min<std::size_t>((part + 1) * chunk, essential.size()); ++z) {
      essential[z] = static_cast<char>((z & ~ground) == 0 && may_abstain_on(loss, z, ground & ~z));
    }
    stage.advance(chunk);
  });
  Integer count = 0;
  for_each_subset(ground, [&](Subset z) { count += essential[z] != 0 ? single(size(ground & ~z)) : 0; });
  return {{count.mpz(), false, {}}, [=](const Report& v) { return essential[pack(v).abstentions(k) & ground] != 0; }};
}

}  // namespace

Essentials essentials_by_rule(const SetFunction& f) {
  if (f.form() == SetFunction::Form::weighted) return rule_for_weights(f);
  return f.exchangeable() ? rule_by_size(f) : rule_for_table(f);
}

Essentials prove_essentials(const SetFunction& f) {
  return f.plain() && f.k() > limit::case_by_case ? essentials_by_rule(f) : essentials_by_witnesses(f);
}

}  // namespace lovasz
