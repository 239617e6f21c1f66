import Lovasz.Definitions
/-!
The arithmetic that the core library lacks: finite sums in an ordered field, expectations, least elements of lists,
and sorting.
-/
namespace Lovasz
open Lean.Grind
variable {K : Type} [OrderedField K] {k : Nat} {α β Y : Type}

theorem mul_nonneg {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb
theorem mul_pos {a b : K} (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb
theorem mul_le_mul_left {a b c : K} (hc : 0 ≤ c) (h : a ≤ b) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left h hc
theorem mul_le_mul_right {a b c : K} (hc : 0 ≤ c) (h : a ≤ b) : a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right h hc
theorem le_of_mul_le_mul {a b c : K} (hc : 0 < c) (h : c * a ≤ c * b) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).1 h
theorem inv_pos {a : K} (h : 0 < a) : 0 < a⁻¹ := Field.IsOrdered.inv_pos_iff.2 h
theorem mul_inv {a : K} (h : 0 < a) : a * a⁻¹ = 1 := Field.mul_inv_cancel (by grind)
theorem cast_nonneg (n : Nat) : (0 : K) ≤ (n : K) := OrderedRing.natCast_nonneg
theorem cast_pos {n : Nat} (h : 0 < n) : (0 : K) < (n : K) := OrderedRing.pos_natCast_of_pos n h

@[simp] theorem sum_nil (g : α → K) : sumOver [] g = 0 := rfl
@[simp] theorem sum_cons (a : α) (l : List α) (g : α → K) : sumOver (a :: l) g = g a + sumOver l g := rfl

theorem sum_append (l l' : List α) (g : α → K) : sumOver (l ++ l') g = sumOver l g + sumOver l' g := by
  induction l <;> simp <;> grind
theorem sum_map (l : List α) (h : α → β) (g : β → K) : sumOver (l.map h) g = ∑ a ∈ l, g (h a) := by
  induction l <;> simp [*]
theorem sum_add (l : List α) (g h : α → K) : ∑ a ∈ l, (g a + h a) = sumOver l g + sumOver l h := by
  induction l <;> simp <;> grind
theorem sum_sub (l : List α) (g h : α → K) : ∑ a ∈ l, (g a - h a) = sumOver l g - sumOver l h := by
  induction l <;> simp <;> grind
theorem sum_mul_left (l : List α) (c : K) (g : α → K) : ∑ a ∈ l, c * g a = c * sumOver l g := by
  induction l <;> simp <;> grind
theorem sum_mul_right (l : List α) (c : K) (g : α → K) : ∑ a ∈ l, g a * c = sumOver l g * c := by
  induction l <;> simp <;> grind
theorem sum_const (l : List α) (c : K) : sumOver l (fun _ => c) = (l.length : K) * c := by
  induction l <;> simp [Semiring.natCast_zero, Semiring.natCast_succ] <;> grind
theorem sum_zero (l : List α) : sumOver l (fun _ => (0 : K)) = 0 := by
  rw [sum_const]; grind
theorem sum_perm {l l' : List α} (h : l.Perm l') (g : α → K) : sumOver l g = sumOver l' g := by
  induction h <;> (try simp) <;> grind

theorem sum_filter_eq (l : List α) (keep : α → Bool) (g : α → K) :
    sumOver (l.filter keep) g = ∑ a ∈ l, if keep a then g a else 0 := by
  induction l with
  | nil => rfl
  | cons a l ih => by_cases h : keep a <;> simp [h, ih]; grind

theorem sum_le {l : List α} {g h : α → K} (H : ∀ a ∈ l, g a ≤ h a) : sumOver l g ≤ sumOver l h := by
  induction l <;> simp at * <;> grind
theorem sum_congr {l : List α} {g h : α → K} (H : ∀ a ∈ l, g a = h a) : sumOver l g = sumOver l h := by
  induction l <;> simp at * <;> grind
theorem sum_nonneg {l : List α} {g : α → K} (H : ∀ a ∈ l, 0 ≤ g a) : 0 ≤ sumOver l g := by
  simpa [sum_zero] using sum_le H

/-- A sum of inequalities has at least the slack of any one of them. -/
theorem sum_slack {l : List α} {g h : α → K} (H : ∀ a ∈ l, g a ≤ h a) {b : α} (hb : b ∈ l) :
    sumOver l g + (h b - g b) ≤ sumOver l h := by
  induction l with
  | nil => simp at hb
  | cons a l ih =>
    have := sum_le (l := l) fun a ha => H a (by simp [ha])
    simp at *; grind

theorem single_le_sum {l : List α} {g : α → K} (H : ∀ a ∈ l, 0 ≤ g a) {b : α} (hb : b ∈ l) : g b ≤ sumOver l g := by
  have := sum_slack H hb
  rw [sum_zero] at this; grind

theorem sum_swap (l : List α) (l' : List β) (g : α → β → K) :
    ∑ a ∈ l, ∑ b ∈ l', g a b = ∑ b ∈ l', ∑ a ∈ l, g a b := by
  induction l <;> simp [sum_zero, sum_add, *]

theorem sum_range_succ (n : Nat) (g : Nat → K) : sumOver (List.range (n + 1)) g = sumOver (List.range n) g + g n := by
  simp [List.range_succ, sum_append]; grind

theorem sum_telescope (m : Nat → K) (a n : Nat) :
    ∑ j ∈ List.range n, (m j - m (j + 1)) * (if a ≤ j then 1 else 0) = if a ≤ n then m a - m n else 0 := by
  induction n with
  | zero => simp; grind
  | succ n ih => rw [sum_range_succ, ih]; by_cases a = n + 1 <;> grind

theorem sum_single (c : K) (a n : Nat) : ∑ j ∈ List.range n, (if j = a then c else 0) = if a < n then c else 0 := by
  induction n with
  | zero => simp
  | succ n ih => rw [sum_range_succ, ih]; grind

namespace Distribution
variable (p : Distribution K Y)

theorem expect_le {g h : Y → K} (H : ∀ y, g y ≤ h y) : p.expect g ≤ p.expect h :=
  sum_le fun o ho => mul_le_mul_left (p.nonnegative o ho) (H _)
theorem expect_add (g h : Y → K) : p.expect (fun y => g y + h y) = p.expect g + p.expect h := by
  simp only [expect, ← sum_add]; exact sum_congr (by grind)
theorem expect_sub (g h : Y → K) : p.expect (fun y => g y - h y) = p.expect g - p.expect h := by
  simp only [expect, ← sum_sub]; exact sum_congr (by grind)
theorem expect_mul (c : K) (g : Y → K) : p.expect (fun y => c * g y) = c * p.expect g := by
  simp only [expect, ← sum_mul_left]; exact sum_congr (by grind)
theorem expect_const (c : K) : p.expect (fun _ => c) = c := by
  simp only [expect, sum_mul_right, p.total]; grind
theorem expect_sum (l : List α) (c : α → K) (g : α → Y → K) :
    p.expect (fun y => ∑ a ∈ l, c a * g a y) = ∑ a ∈ l, c a * p.expect (g a) := by
  induction l <;> simp [expect_const, expect_add, expect_mul, *]

def map (g : Y → β) : Distribution K β :=
  ⟨p.outcomes.map fun o => (o.1, g o.2), List.forall_mem_map.2 p.nonnegative, (sum_map _ _ _).trans p.total⟩
theorem expect_map (g : Y → β) (h : β → K) : (p.map g).expect h = p.expect fun y => h (g y) := sum_map _ _ _

/-- Two labels, equally likely. -/
def coin (y y' : Y) : Distribution K Y := ⟨[(1 / 2, y), (1 / 2, y')], by simp; grind, by simp; grind⟩
theorem expect_coin (y y' : Y) (g : Y → K) : (coin y y').expect g = (g y + g y') / 2 := by
  simp [expect, coin]; grind

end Distribution

theorem exists_least (g : α → K) (a : α) (l : List α) : ∃ b ∈ a :: l, ∀ c ∈ a :: l, g b ≤ g c := by
  induction l generalizing a with
  | nil => exact ⟨a, by simp, by simp⟩
  | cons a' l ih =>
    obtain ⟨b, hb, least⟩ := ih a'
    by_cases g a ≤ g b
    · exact ⟨a, by simp, by grind⟩
    · exact ⟨b, by grind, by grind⟩

theorem mem_tuples {values : List α} (all : ∀ a, a ∈ values) : ∀ {k} (x : Fin k → α), x ∈ tuples values k
  | 0, x => by simp [tuples]; funext i; exact i.elim0
  | k + 1, x => by
    simp only [tuples, List.mem_flatMap, List.mem_map]
    refine ⟨x 0, all _, fun i => x i.succ, mem_tuples all _, ?_⟩
    funext i; split <;> simp [*]

theorem mem_labels (y : Label k) : y ∈ tuples [true, false] k := mem_tuples (by simp) y
theorem mem_reports (v : Report k) : v ∈ tuples [some true, none, some false] k :=
  mem_tuples (by rintro (_ | _ | _) <;> simp) v

theorem pairwise_mergeSort (x : α → K) (l : List α) :
    (l.mergeSort fun i j => x j ≤ x i).Pairwise fun i j => x j ≤ x i := by
  simpa using List.pairwise_mergeSort (le := fun i j => x j ≤ x i) (by grind) (by grind) l

/-- A list has one descending arrangement. -/
theorem mergeSort_eq {l l' : List K} (perm : l'.Perm l) (sorted : l'.Pairwise fun a b => b ≤ a) :
    (l.mergeSort fun a b => b ≤ a) = l' :=
  List.Perm.eq_of_pairwise (le := fun a b => b ≤ a) (by grind) (pairwise_mergeSort (fun a => a) l) sorted
    ((List.mergeSort_perm _ _).trans perm.symm)

/-- A descending list of non-negative numbers still descends when it is padded with zeros. -/
theorem getD_succ_le {l : List K} (sorted : l.Pairwise fun a b => b ≤ a) (nonneg : ∀ a ∈ l, 0 ≤ a) (j : Nat) :
    l.getD (j + 1) 0 ≤ l.getD j 0 := by
  induction l generalizing j with
  | nil => simp
  | cons a l ih =>
    cases j with
    | zero => cases l <;> simp_all
    | succ j => simpa using ih sorted.of_cons (by grind) j

end Lovasz
