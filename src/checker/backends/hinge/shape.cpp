// Is f a polymatroid? The elemental inequalities decide (lemma `elemental`): f(∅) = 0, f(N) ≥ f(N−i), and
// f(S+i) + f(S+j) ≥ f(S) + f(S+i+j). Where f depends on counts only, one inequality stands for all with those counts.
#include "function.hpp"

namespace lovasz::checker {
namespace {

void note_normalized(Shape& shape, const Integer& at_empty) { shape.polymatroid &= at_empty == 0; }

void note_increasing(Shape& shape, const Integer& all, const Integer& all_but_one) {
  shape.polymatroid &= all >= all_but_one;
  shape.strictly_increasing &= all > all_but_one;
}

void note_submodular(Shape& shape, const Integer& s, const Integer& si, const Integer& sj, const Integer& sij) {
  const std::strong_ordering order = si + sj <=> s + sij;
  shape.polymatroid &= std::is_gteq(order);
  shape.submodular &= std::is_gteq(order);
  shape.modular &= std::is_eq(order);
  shape.strictly_submodular &= std::is_gt(order);
}

void note_table(Shape& shape, const Integer* f, int k) {
  note_normalized(shape, f[0]);
  for (int i = 0; i < k; ++i) {
    note_increasing(shape, f[everything(k)], f[everything(k) ^ bit(i)]);
    for (int j = 0; j < i; ++j) {
      const Mask both = bit(i) | bit(j);
      for (Mask s = 0; s < bit(k); s = ((s | both) + 1) & ~both) {
        note_submodular(shape, f[s], f[s | bit(i)], f[s | bit(j)], f[s | both]);
      }
    }
  }
}

void note_counts(Shape& shape, const Function& f, int positives) {
  const int negatives = f.k - positives;
  const auto at = [&](int fn, int fp) -> const Integer& { return f.by_counts(positives, fn, fp); };
  note_normalized(shape, at(0, 0));
  if (positives > 0) note_increasing(shape, at(positives, negatives), at(positives - 1, negatives));
  if (negatives > 0) note_increasing(shape, at(positives, negatives), at(positives, negatives - 1));
  for (int fn = 0; fn <= positives; ++fn) {
    for (int fp = 0; fp <= negatives; ++fp) {
      if (fn + 2 <= positives) note_submodular(shape, at(fn, fp), at(fn + 1, fp), at(fn + 1, fp), at(fn + 2, fp));
      if (fp + 2 <= negatives) note_submodular(shape, at(fn, fp), at(fn, fp + 1), at(fn, fp + 1), at(fn, fp + 2));
      if (fn < positives && fp < negatives) {
        note_submodular(shape, at(fn, fp), at(fn + 1, fp), at(fn, fp + 1), at(fn + 1, fp + 1));
      }
    }
  }
}

bool is_loop(const Function& f, int i) {
  if (f.form == Function::Form::weights) return f.table()[i] == 0;
  if (f.permutations()) {
    for (int positives = 0; positives < (f.flips() ? 1 : f.k); ++positives) {
      if (f.by_counts(positives, 0, 1) != 0 || f.by_counts(positives + 1, 1, 0) != 0) return false;
    }
    return true;
  }
  for (Mask y = 0; y < (f.flips() ? 1 : bit(f.k)); ++y) {
    if (f(bit(i), y) != 0) return false;
  }
  return true;
}

}  // namespace

Shape shape_of(const Function& f, Work& work) {
  Shape shape;
  if (f.form == Function::Form::weights) {
    for (const Integer& weight : f.table()) note_increasing(shape, weight, 0);
    shape.strictly_submodular = f.k == 1;
  } else if (f.permutations()) {
    work.spend(3 * f.table().size(), f.bits());
    for (int positives = 0; positives <= (f.flips() ? 0 : f.k); ++positives) note_counts(shape, f, positives);
  } else {
    work.spend(f.table().size() * f.k * f.k / 8, f.bits());
    for (std::size_t row = 0; row < f.table().size(); row += bit(f.k)) note_table(shape, &f.table()[row], f.k);
  }
  for (int i = 0; i < f.k; ++i) {
    if (is_loop(f, i)) shape.loops.push_back(i);
  }
  return shape;
}

}  // namespace lovasz::checker
