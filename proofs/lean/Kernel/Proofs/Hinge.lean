import Kernel.Proofs.Forms
import Lovasz.Proofs.Envelope
/-!
The abbreviations for the hinge mean what `Lovasz/Definitions.lean` says. Each expression has the value of the
definition that it is named for, each named link allows every report that its rule does, and a bound on numbered labels
is one on the labels themselves.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d : Nat} {u : Score K d} {σ : SignedOrder d} {j : Nat}

namespace Expr
theorem value_neg (e : Expr d) : e.neg.value u = -e.value u := by
  simp only [neg, value, lift_neg, lift_one]; grind
theorem value_sub (a b : Expr d) : (a.sub b).value u = a.value u - b.value u := by
  simp [sub, value, value_neg]; grind

theorem value_max (a b : Expr d) : (max [a, b]).value u = if b.value u ≤ a.value u then a.value u else b.value u := by
  simp only [max, value, sumOfLargest, List.map]
  split
  · rw [mergeSort_eq (.refl _) (by simpa)]; simp; grind
  · rw [mergeSort_eq (.swap _ _ _) (by simp; grind)]; simp; grind

theorem value_abs (e : Expr d) : e.abs.value u = absolute (e.value u) := by
  rw [abs, value_max, value_neg, absolute]; grind
theorem value_signed (s : Bool) (e : Expr d) : (signed s e).value u = sign s * e.value u := by
  cases s <;> simp [signed, sign, value_neg] <;> grind
theorem value_clipped (i : Fin d) : (clipped i).value u = clip u i := by rw [value]
theorem value_magnitude (j : Nat) : (magnitude j).value u = Lovasz.magnitude u j := by rw [value]

theorem value_weight (j : Nat) : (weight j).value u = Lovasz.weight u j := by
  simp only [weight, value_sub, value_magnitude, Lovasz.weight]
theorem value_gap (ε : Rat) (j : Nat) : (gap ε j).value u = Lovasz.gap (lift ε) u j := by
  simp only [gap, value, List.map, sum_cons, sum_nil, value_weight, Lovasz.gap, apply_ite lift, lift_zero]; grind
theorem value_share (j : Nat) : (share j).value u = Lovasz.share u j := by
  simp only [share, Lovasz.share]
  split <;> simp only [value, List.map, sum_cons, sum_nil, value_weight, lift_div, lift_one, lift_two] <;> grind
end Expr

theorem holds_atLeast (a b : Expr d) : (atLeast a b).Holds u ↔ b.value u ≤ a.value u := by
  simp [atLeast, Inequality.Holds]

theorem absolute_of_sign {s : Bool} {x : K} (h : 0 ≤ sign s * x) : absolute x = sign s * x := by
  revert h; cases s <;> simp [absolute, sign] <;> split <;> grind

theorem vertex_min (σ : SignedOrder d) (j : Nat) : σ.vertex (min j d) = σ.vertex j := funext fun i => by
  have := idxOf_lt σ.complete i
  grind [SignedOrder.vertex]

namespace Link
theorem anyMatch_iff {rules : List (Rule d)} {r : String} :
    (anyMatch rules).Allows u r ↔ ∃ rule ∈ rules, (∀ c ∈ rule.1, c.Holds u) ∧ rule.2.Allows u r := by
  induction rules with
  | nil => simp [anyMatch, Allows]
  | cons rule rules ih =>
    simp only [anyMatch, List.foldr_cons, Allows, and_false, or_false, List.mem_cons, exists_eq_or_imp] at ih ⊢
    rw [ih]

theorem anyMatch_allows {rules : List (Rule d)} {rule : Rule d} {r : String} (mem : rule ∈ rules)
    (holds : ∀ c ∈ rule.1, c.Holds u) (allowed : rule.2.Allows u r) : (anyMatch rules).Allows u r :=
  anyMatch_iff.2 ⟨rule, mem, holds, allowed⟩

theorem firstMatch_allows {js : List Nat} {rule : Nat → Rule d} {before : Nat → Nat → Prop} {r : String}
    (ordered : js.Pairwise before) (mem : j ∈ js) (holds : ∀ c ∈ (rule j).1, c.Holds u)
    (first : ∀ i ∈ js, before i j → ¬∀ c ∈ (rule i).1, c.Holds u) (allowed : (rule j).2.Allows u r) :
    (firstMatch (js.map rule)).Allows u r := by
  induction mem with
  | head => exact .inl ⟨holds, allowed⟩
  | tail i mem ih =>
    exact .inr ⟨first i (by simp) (List.rel_of_pairwise_cons ordered mem),
      ih ordered.of_cons fun i h => first i (List.mem_cons_of_mem _ h)⟩

theorem keep_allows (sorts : σ.Sorts (clip u)) : (keep j).Allows u (spell (σ.vertex j)) := ⟨σ, sorts, rfl⟩

theorem holds_keeps {v : Report d} : (∀ c ∈ keeps v, c.Holds u) ↔ ∀ i s, v i = some s →
    0 ≤ sign s * clip u i ∧ ∀ i', v i' = none → absolute (clip u i') ≤ absolute (clip u i) := by
  simp only [keeps, List.forall_mem_flatMap, List.mem_finRange, true_implies]
  refine forall_congr' fun i => ?_
  cases v i with
  | none => simp
  | some s =>
    have same : 0 ≤ sign s * u i ↔ 0 ≤ sign s * clip u i := by cases s <;> simp [sign, clip] <;> grind
    simp only [List.forall_mem_cons, List.forall_mem_map, List.mem_filter, List.mem_finRange, true_and, holds_atLeast,
      Expr.value_signed, Expr.value_abs, Expr.value, lift_zero, decide_eq_true_eq, Option.some.injEq, forall_eq', same]
    exact and_congr_right fun h => by rw [absolute_of_sign h]

/-- Sort the predictions, and after them the abstentions. -/
theorem exists_order_keeping {v : Report d} (h : ∀ c ∈ keeps v, c.Holds u) :
    ∃ σ : SignedOrder d, σ.Sorts (clip u) ∧ v = σ.vertex (Subset.size fun i => (v i).isSome) := by
  have h := holds_keeps.1 h
  let all := descending fun i => absolute (clip u i)
  have sorted : all.Pairwise _ := descending_sorted _
  have complete : all.Perm _ := descending_perm _
  refine ⟨⟨all.filter (fun i => (v i).isSome) ++ all.filter fun i => !(v i).isSome,
    (List.filter_append_perm _ _).trans complete, fun i => (v i).getD (0 ≤ clip u i)⟩, ⟨fun i => ?_, ?_⟩,
      funext fun i => ?_⟩
  · cases e : v i with
    | some s => simpa [e] using (h i s e).1
    | none => by_cases h : 0 ≤ clip u i <;> simp [e, sign, h] <;> grind
  · refine List.pairwise_append.2 ⟨sorted.filter _, sorted.filter _, fun i hi i' hi' => ?_⟩
    obtain ⟨s, e⟩ := Option.isSome_iff_exists.1 (List.mem_filter.1 hi).2
    exact (h i s e).2 i' (by simpa using (List.mem_filter.1 hi').2)
  · rw [Subset.size, ← complete.countP_eq, List.countP_eq_length_filter]
    have place := List.idxOf_lt_length_iff (l := all.filter fun i => (v i).isSome) (a := i)
    cases e : v i <;> simp [SignedOrder.vertex, List.idxOf_append, mem_order complete, e] at place ⊢ <;> omega

theorem expand_allows {link : Link d} {r : String} : link.expand.Allows u r ↔ link.Allows u r := by
  induction link with
  | keep count =>
    simp only [expand, anyMatch_iff, List.mem_map, List.mem_filter, decide_eq_true_eq]
    constructor
    · rintro ⟨_, ⟨v, ⟨_, size⟩, rfl⟩, holds, rfl⟩
      obtain ⟨σ, sorts, eq⟩ := exists_order_keeping holds
      exact ⟨σ, sorts, by rw [← vertex_min, ← size, ← eq]⟩
    · rintro ⟨σ, sorts, rfl⟩
      refine ⟨_, ⟨σ.vertex count, ⟨mem_reports _, ?_⟩, rfl⟩, holds_keeps.2 fun i s eq => ?_, rfl⟩
      · rw [← vertex_min, size_vertex σ (Nat.min_le_right _ _)]
      simp only [SignedOrder.vertex, Option.ite_none_right_eq_some, Option.some.injEq] at eq
      refine ⟨eq.2 ▸ sorts.1 i, fun i' dropped => ?_⟩
      have place (i) := List.idxOf_lt_length_of_mem (mem_order σ.complete i)
      simpa only [List.getElem_idxOf] using List.pairwise_iff_getElem.1 sorts.2 _ _ (place i) (place i')
        (by simp [SignedOrder.vertex] at dropped; omega)
  | _ => simp [expand, Allows, *]

theorem holds_ifWide (ε : Rat) (j : Nat) : (∀ c ∈ (ifWide ε j).1, c.Holds u) ↔ Lovasz.envelope (lift ε) u j := by
  simp [ifWide, holds_atLeast, Expr.value_gap, Expr.value, lift_mul, lift_two]

theorem largest_allows {figure : Nat → Expr d} (sorts : σ.Sorts (clip u)) (hj : j ≤ d)
    (largest : ∀ i ≤ d, (figure i).value u ≤ (figure j).value u) :
    (anyMatch ((List.range (d + 1)).map (ifLargest figure))).Allows u (spell (σ.vertex j)) :=
  anyMatch_allows (rule := ifLargest figure j) (List.mem_map_of_mem (by simp; omega))
    (List.forall_mem_map.2 fun i mem => (holds_atLeast _ _).2 (largest i (by simp at mem; omega)))
      (keep_allows (j := j) sorts)

theorem named_allows (ε : Rat) (sorts : σ.Sorts (clip u)) (hj : j ≤ d) :
    (Lovasz.envelope (lift ε) u j → (LinkName.envelope ε).link.Allows u (spell (σ.vertex j)))
      ∧ (Lovasz.leastAbstain (lift ε) u j → (LinkName.leastAbstain ε).link.Allows u (spell (σ.vertex j)))
      ∧ (Lovasz.mostAbstain (lift ε) u j → (LinkName.mostAbstain ε).link.Allows u (spell (σ.vertex j)))
      ∧ (Lovasz.largestGap (lift ε) u j → (LinkName.largestGap ε).link.Allows u (spell (σ.vertex j)))
      ∧ (Lovasz.largestShare u j → LinkName.largestShare.link.Allows u (spell (σ.vertex j))) := by
  have mem : j ∈ List.range (d + 1) := by simp; omega
  have kept := keep_allows (j := j) sorts
  refine ⟨fun h => anyMatch_allows (List.mem_map_of_mem mem) ((holds_ifWide ε j).2 h) kept, fun h => ?_, fun h => ?_,
    fun h => largest_allows sorts hj (by simpa only [Expr.value_gap] using h),
    fun h => largest_allows sorts hj (by simpa only [Expr.value_share] using h)⟩
  · refine firstMatch_allows (List.pairwise_reverse.2 List.pairwise_lt_range) (List.mem_reverse.2 mem)
      ((holds_ifWide ε j).2 h.1) (fun i hi lt wide => ?_) kept
    have := h.2 i (by simp at hi; omega) ((holds_ifWide ε i).1 wide); omega
  · refine firstMatch_allows List.pairwise_lt_range mem ((holds_ifWide ε j).2 h.1) (fun i hi lt wide => ?_) kept
    have := h.2 i (by simp at hi; omega) ((holds_ifWide ε i).1 wide); omega

theorem sign_allows {y : Label d} (signs : ∀ i, 0 ≤ sign (y i) * u i) : (keep d).Allows u (spell y.report) := by
  obtain ⟨σ, sorts, rfl⟩ := exists_order_with_signs (u := clip u) y fun i => by
    have := signs i; revert this; cases y i <;> simp [sign, clip] <;> grind
  exact ⟨σ, sorts, by rw [vertex_last]⟩
end Link

theorem exists_numbered (p : Distribution K (Label d)) :
    ∃ q : Distribution K (Fin (labels d).length),
        ∀ g : Label d → K, q.expect (fun y => g (labels d)[y]) = p.expect g := by
  have number (y : Label d) : ∃ i : Fin (labels d).length, (labels d)[i] = y := List.mem_iff_get.1 (mem_labels y)
  refine ⟨⟨p.outcomes.map fun o => (o.1, (number o.2).choose), List.forall_mem_map.2 p.nonnegative,
    (sum_map _ _ _).trans p.total⟩, fun g => (sum_map _ _ _).trans (sum_congr fun o _ => ?_)⟩
  exact congrArg (o.1 * g ·) (number o.2).choose_spec

theorem hinge_rows {f : Family Rat d} {target : List (Row (labels d).length)} {link : Link d} {c : Rat}
    (bound : (hingeProblem f target link).Bound K c) {v v' : Report d} {loss loss' : Label d → Rat}
    (hrow : hingeRow v loss ∈ target) (hrival : hingeRow v' loss' ∈ target) (allowed : link.Allows u (spell v))
    (p : Distribution K (Label d)) : ∃ w, p.expect (fun y => lift (loss y)) - p.expect (fun y => lift (loss' y))
      ≤ lift c * (p.expect (hinge (fun y S => lift (f y S)) u) - p.expect (hinge (fun y S => lift (f y S)) w)) := by
  obtain ⟨q, same⟩ := exists_numbered p
  obtain ⟨w, _, le⟩ := (bound.2 u (by simp [Surrogate.InDomain, hingeProblem, hingeSurrogate])).2.2 _ hrow allowed q
    (by simp [Problem.Admits, hingeProblem]) _ hrival
  exact ⟨w, by simpa [← same, Row.risk, hingeRow, Surrogate.risk, hingeProblem, hingeSurrogate, Expr.value,
    lift_zero, AddCommMonoid.zero_add] using le⟩

end Lovasz.Kernel
