import Lovasz.Proofs.Jaccard
/-!
Jaccard at the label whose first `P` signs are `+`. Its value at a set of errors is a sum with a term for each error.
That term is least when every negative label before it, or every negative label at all, is an error too. So Jaccard is
at least a modular function, and equal to it only at such sets. Coordinates are natural numbers here.
-/
namespace Lovasz.JaccardGains
open Lean.Grind
variable {K : Type} [OrderedField K] {k P : Nat} {S : Nat → Bool}

def label (k P : Nat) : Label k := fun i => i < P
def value (K : Type) [OrderedField K] (k P : Nat) (S : Nat → Bool) : K := jaccard (label k P) fun i => S i

/-- What one more false positive costs, when the union has `x` elements. -/
def step (P x : Nat) : K := if x = 0 then 1 else (P : K) * ((x : K) * ((x : K) + 1))⁻¹
def falsePositives (P : Nat) (S : Nat → Bool) (m : Nat) : Nat := (List.range m).countP fun i => P ≤ i && S i

def term (k P : Nat) (S : Nat → Bool) (i : Nat) : K :=
  if i < P then ((P + falsePositives P S k : Nat) : K)⁻¹ else step P (P + falsePositives P S i)
def gain (k P i : Nat) : K := if i < P then (k : K)⁻¹ else step P i

theorem cast_lt {a b : Nat} (h : a < b) : (a : K) < (b : K) := OrderedRing.natCast_lt_natCast_of_lt _ _ h

theorem inv_strictAnti {a b : K} (ha : 0 < a) (h : a < b) : b⁻¹ < a⁻¹ := by
  have := inv_anti ha (Std.le_of_lt h)
  have := mul_inv ha; have := mul_inv (a := b) (by grind)
  grind

theorem step_nonneg (P x : Nat) : (0 : K) ≤ step P x := by
  rw [step]; split
  · grind
  · have := cast_pos (K := K) (n := x) (by omega)
    exact mul_nonneg (cast_nonneg P) (Std.le_of_lt (inv_pos (mul_pos this (by grind))))

theorem step_lt {x : Nat} (le : P ≤ x) (some : 0 < P ∨ x = 0) : (step P (x + 1) : K) < step P x := by
  by_cases zero : x = 0
  · simp [step, zero, show P = 0 by omega, Semiring.natCast_zero, Semiring.zero_mul]; grind
  have pos := cast_pos (K := K) (n := x) (by omega)
  have := mul_pos (cast_pos (K := K) (n := P) (by omega))
    (b := ((x : K) * ((x : K) + 1))⁻¹ - (((x : K) + 1) * ((x : K) + 1 + 1))⁻¹)
    (by have := inv_strictAnti (b := ((x : K) + 1) * ((x : K) + 1 + 1))
          (mul_pos (b := (x : K) + 1) pos (by grind)) (by grind)
        generalize ((x : K) * _)⁻¹ = a, (((x : K) + 1) * _)⁻¹ = b at this; grind)
  simp only [step, zero, Nat.succ_ne_zero, if_false, Semiring.natCast_succ]
  generalize ((x : K) * _)⁻¹ = a, (((x : K) + 1) * _)⁻¹ = b at this; grind

theorem step_anti {x y : Nat} (le : P ≤ x) (h : x ≤ y) : (step P y : K) ≤ step P x := by
  induction h with
  | refl => exact Std.le_refl _
  | @step y h ih =>
    refine Std.le_trans ?_ ih
    by_cases some : 0 < P ∨ y = 0
    · exact Std.le_of_lt (step_lt (Nat.le_trans le h) some)
    · simp [step, show P = 0 by omega, show y ≠ 0 by omega, Semiring.natCast_zero, Semiring.zero_mul]

theorem step_pos (P : Nat) : (0 : K) < step P P :=
  Std.lt_of_le_of_lt (step_nonneg P (P + 1)) (step_lt (Nat.le_refl P) (by omega))

theorem falsePositives_succ (m : Nat) :
    falsePositives P S (m + 1) = falsePositives P S m + if P ≤ m ∧ S m then 1 else 0 := by
  simp [falsePositives, List.range_succ, List.countP_cons]

theorem falsePositives_le (P : Nat) (S : Nat → Bool) (m : Nat) : falsePositives P S m ≤ m - P := by
  induction m with
  | zero => simp [falsePositives]
  | succ m ih => rw [falsePositives_succ]; split <;> omega

theorem falsePositives_all {m : Nat} (all : ∀ i, P ≤ i → i < m → S i) : falsePositives P S m = m - P := by
  induction m with
  | zero => simp [falsePositives]
  | succ m ih => rw [falsePositives_succ, ih (by grind)]; grind

theorem step_eq (P F : Nat) :
    (F : K) * ((P + F : Nat) : K)⁻¹ + step P (P + F) = ((F : K) + 1) * ((P + (F + 1) : Nat) : K)⁻¹ := by
  rw [step]; split
  · simp only [show P = 0 by
      omega, show F = 0 by omega, Nat.zero_add, Semiring.natCast_zero, Semiring.natCast_one]; grind
  have pos := cast_pos (K := K) (n := P + F) (by omega)
  have := mul_inv pos
  have := mul_inv (a := ((P + F : Nat) : K) + 1) (by grind)
  rw [Field.inv_mul, ← Nat.add_assoc, Semiring.natCast_succ]
  have := Semiring.natCast_add (α := K) P F
  generalize ((P + F : Nat) : K) = x at *
  generalize x⁻¹ = a, (x + 1)⁻¹ = b at *
  grind

theorem size_range (S : Nat → Bool) : Subset.size (fun i : Fin k => S i) = (List.range k).countP S := by
  rw [Subset.size, show List.range k = (List.finRange k).map Fin.val from List.ext_getElem (by simp) (by simp),
    List.countP_map]; rfl

theorem value_eq (le : P ≤ k) (S : Nat → Bool) : value K k P S = ∑ i ∈ List.range k, if S i then term k P S i else 0 :=
    by
  have union (m : Nat) : (List.range m).countP (fun i => S i || i < P) = min P m + falsePositives P S m := by
    induction m with
    | zero => simp [falsePositives]
    | succ m ih => simp only [List.range_succ, List.countP_append, ih, falsePositives_succ]; grind
  have upTo (m : Nat) : ∑ i ∈ List.range m, (if S i then term k P S i else (0 : K))
      = (((List.range m).countP S : K) - (falsePositives P S m : K)) * ((P + falsePositives P S k : Nat) : K)⁻¹
        + (falsePositives P S m : K) * ((P + falsePositives P S m : Nat) : K)⁻¹ := by
    induction m with
    | zero => simp [falsePositives, Semiring.natCast_zero]; grind
    | succ m ih =>
      have := step_eq (K := K) P (falsePositives P S m)
      rw [sum_range_succ, ih, List.range_succ, List.countP_append, falsePositives_succ, term]
      generalize ((P + falsePositives P S k : Nat) : K)⁻¹ = whole
      by_cases error : S m
      case neg => simp [error, Semiring.add_zero]
      by_cases positive : m < P
      · simp only [error, positive, Nat.not_le.2 positive, false_and, if_true, if_false, List.countP_singleton,
          Nat.add_zero,
          Semiring.natCast_succ]
        grind
      · simp only [error, positive, Nat.not_lt.1 positive, and_self, if_true, if_false, List.countP_singleton,
          Semiring.natCast_succ, ← this]
        grind
  rw [upTo, value, jaccard, size_range, Field.div_eq_mul_inv,
    show (Subset.union (fun i => S i) (label k P)).size = _ from size_range fun i => S i || i < P, union,
      Nat.min_eq_left le]
  grind

theorem gain_le_term (le : P ≤ k) (i : Nat) : (gain k P i : K) ≤ term k P S i := by
  rw [gain, term]; split
  · exact inv_anti (cast_pos (by omega))
      (OrderedRing.natCast_le_natCast_of_le _ _ (by have := falsePositives_le P S k; omega))
  · exact step_anti (by omega) (by have := falsePositives_le P S i; omega)

def modular (K : Type) [OrderedField K] (k P : Nat) (S : Nat → Bool) : K :=
  ∑ i ∈ List.range k, if S i then gain k P i else 0

theorem each_le (le : P ≤ k) (S : Nat → Bool) : ∀ i ∈ List.range k,
    (if S i then gain k P i else (0 : K)) ≤ if S i then term k P S i else 0 := fun i _ => by
  have := gain_le_term (K := K) (S := S) le i; grind

theorem modular_le (le : P ≤ k) (S : Nat → Bool) : modular K k P S ≤ value K k P S :=
  value_eq (K := K) le S ▸ sum_le (each_le le S)

theorem modular_lt (le : P ≤ k) {i : Nat} (lt : i < k) (error : S i) (more : (gain k P i : K) < term k P S i) :
    modular K k P S < value K k P S := by
  have := sum_slack (each_le (K := K) le S) (List.mem_range.2 lt)
  simp only [error, if_true] at this
  rw [value_eq le, modular]; grind

theorem modular_eq (le : P ≤ k) (early : ∀ i < k, S i → ∀ j, P ≤ j → j < (if i < P then k else i) → S j) :
    value K k P S = modular K k P S := (value_eq le S).trans <| sum_congr fun i mem => by
  split
  · have all := falsePositives_all (early i (List.mem_range.1 mem) ‹_›)
    rw [term, gain]; split <;> simp only [*, if_true, if_false] at all <;> rw [all] <;> congr 2 <;> omega
  · rfl

/-- The first negative label is no error, and the second is. -/
theorem modular_lt_of_skip (lt : P + 1 < k) (first : S P = false) (second : S (P + 1)) :
    modular K k P S < value K k P S := modular_lt (by omega) lt second <| by
  have none : falsePositives P S (P + 1) = 0 := by
    have := falsePositives_le P S P; simp [falsePositives_succ, first]; omega
  simpa [gain, term, none, show ¬P + 1 < P by omega] using step_lt (K := K) (Nat.le_refl P) (by omega)

/-- The one negative label is no error, and a positive one is. -/
theorem modular_lt_of_miss {i : Nat} (lt : i < P) (last : S P = false) (error : S i) :
    modular K (P + 1) P S < value K (P + 1) P S := modular_lt (by omega) (by omega) error <| by
  have none : falsePositives P S (P + 1) = 0 := by
    have := falsePositives_le P S P; simp [falsePositives_succ, last]; omega
  simpa [gain, term, none, lt] using inv_strictAnti (cast_pos (K := K) (n := P) (by omega)) (cast_lt (Nat.lt_add_one P))

end Lovasz.JaccardGains
