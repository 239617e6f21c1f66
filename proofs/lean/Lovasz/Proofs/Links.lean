import Lovasz.Proofs.Embedding
/-!
Regret bounds for links that keep a report of the chain. The hinge's regret is at least the average regret of the
chain, so a report of weight ε has at most 1/ε times that regret. The last report has more than its own weight: to
abstain on one coordinate costs the mean of the two ways to predict it.
-/
namespace Lovasz
open Lean.Grind
variable {K : Type} [OrderedField K] {k : Nat} {f : Family K k} {u : Score K k} {σ : SignedOrder k} {ε : K}
  {ψ : Score K k → Report k} {rule : Score K k → Nat → Prop}

theorem Follows.mono {rule' : Score K k → Nat → Prop} (h : Follows ψ rule) (H : ∀ u j, rule u j → rule' u j) :
    Follows ψ rule' := fun u =>
  let ⟨σ, j, sorts, hj, allowed, eq⟩ := h u
  ⟨σ, j, sorts, hj, H u j allowed, eq⟩

theorem exists_link (h : ∀ u, ∃ j ≤ k, rule u j) : ∃ ψ, Follows ψ rule :=
  ⟨fun u => (exists_order (clip u)).choose.vertex (h u).choose,
    fun u => ⟨_, _, (exists_order (clip u)).choose_spec, (h u).choose_spec.1, (h u).choose_spec.2, rfl⟩⟩

theorem exists_largest (g : Nat → K) (k : Nat) : ∃ j ≤ k, ∀ i ≤ k, g i ≤ g j := by
  obtain ⟨j, hj, least⟩ := exists_least (fun j => -g j) k (List.range k)
  exact ⟨j, by grind, fun i hi => by have := least i (by grind); grind⟩

theorem sum_le_largest {g : Nat → K} {top : K} (h : ∀ i ≤ k, g i ≤ top) :
    sumOver (List.range k) g ≤ (k : K) * top := by
  simpa [sum_const] using sum_le (l := List.range k) (g := g) (h := fun _ => top) (by grind)

/-- The k + 1 gaps add up to 1 + 2ε, so a largest one is wide. -/
theorem largestGap_wide (small : 2 * (k : K) * ε ≤ 1) {j : Nat} (h : largestGap ε u j) : envelope ε u j := by
  have total : sumOver (List.range (k + 1)) (gap ε u) = 1 + ε + ε := by
    unfold gap
    simp [sum_add, sum_single, weight_total]
  have := sum_le_largest h
  have := h k (Nat.le_refl k)
  rw [sum_range_succ] at total
  exact le_of_mul_le_mul (c := (k : K) + 1) (by have := cast_nonneg (K := K) k; grind) (by grind)

theorem exists_wide (small : 2 * (k : K) * ε ≤ 1) (u : Score K k) : ∃ j ≤ k, envelope ε u j :=
  (exists_largest (gap ε u) k).imp fun _ h => ⟨h.1, largestGap_wide small h.2⟩

theorem exists_leastAbstain (small : 2 * (k : K) * ε ≤ 1) (u : Score K k) : ∃ j ≤ k, leastAbstain ε u j := by
  obtain ⟨a, ha, wide⟩ := exists_wide small u
  induction h : k - a using Nat.strongRecOn generalizing a with
  | _ n ih =>
    by_cases last : ∃ i ≤ k, envelope ε u i ∧ a < i
    · obtain ⟨i, hi, wide, _⟩ := last
      exact ih (k - i) (by omega) i hi wide rfl
    · exact ⟨a, ha, wide, fun i hi w => Nat.le_of_not_lt fun lt => last ⟨i, hi, w, lt⟩⟩

theorem exists_mostAbstain (small : 2 * (k : K) * ε ≤ 1) (u : Score K k) : ∃ j ≤ k, mostAbstain ε u j := by
  obtain ⟨a, ha, wide⟩ := exists_wide small u
  induction a using Nat.strongRecOn with
  | _ a ih =>
    by_cases first : ∃ i ≤ k, envelope ε u i ∧ i < a
    · obtain ⟨i, hi, wide, lt⟩ := first
      exact ih i lt hi wide
    · exact ⟨a, ha, wide, fun i hi w => Nat.le_of_not_lt fun lt => first ⟨i, hi, w, lt⟩⟩

theorem regretBound_of_shares (hf : ∀ y, Polymatroid (f y)) (follows : Follows ψ rule) {s : K} (hs : 0 < s)
    (H : ∀ (p : Distribution K (Label k)) best u (σ : SignedOrder k) j, Optimal (abstainLoss f) p best → j ≤ k →
      rule u j → let regret i := p.expect (abstainLoss f (σ.vertex i)) - p.expect (abstainLoss f best)
      s * regret j ≤ ∑ i ∈ List.range (k + 1), weight u i * regret i) :
    RegretBound (hinge f) (abstainLoss f) ψ s⁻¹ := by
  intro p u
  obtain ⟨best, optimal⟩ := exists_optimal mem_reports (abstainLoss f) p
  obtain ⟨σ, j, sorts, hj, allowed, eq⟩ := follows u
  refine ⟨_, _, ⟨best.score, (optimal_iff hf p best).2 optimal, rfl⟩, ⟨best, optimal, rfl⟩, le_of_mul_le_mul hs ?_⟩
  rw [← Semiring.mul_assoc, mul_inv hs, Semiring.one_mul, eq, hinge_report hf]
  exact Std.le_trans (H p best u σ j optimal hj allowed) (chain_excess hf sorts p _)

theorem weight_mul_le {regret : Nat → K} (nonneg : ∀ i, 0 ≤ regret i) {j n : Nat} (hj : j < n) :
    weight u j * regret j ≤ ∑ i ∈ List.range n, weight u i * regret i :=
  single_le_sum (fun i _ => mul_nonneg (weight_nonneg u i) (nonneg i)) (List.mem_range.2 hj)

theorem envelope_bound (hf : ∀ y, Polymatroid (f y)) (hk : 1 ≤ k) (pos : 0 < ε) (follows : Follows ψ (envelope ε)) :
    RegretBound (hinge f) (abstainLoss f) ψ (1 / ε) := by
  rw [Field.div_eq_mul_inv, Semiring.one_mul]
  refine regretBound_of_shares hf follows pos fun p best u σ j optimal hj wide => ?_
  intro regret
  have nonneg (i) : 0 ≤ regret i := by have := optimal (σ.vertex i); grind
  exact Std.le_trans (mul_le_mul_right (nonneg j) (by grind [gap])) (weight_mul_le nonneg (by omega))

theorem abstainLoss_label (f : Family K k) (r y : Label k) : abstainLoss f r.report y = 2 * binaryLoss f r y := by
  have same (i : Fin k) : (r.report i == some (!y i)) = (r i != y i) ∧ (r.report i != some (y i)) = (r i != y i) := by
    rw [Label.report]; cases r i <;> cases y i <;> decide
  simp only [abstainLoss, binaryLoss, same]; grind

/-- A report that abstains on `a` alone loses the mean of what its two completions lose. -/
theorem abstainLoss_single (f : Family K k) (r y : Label k) (a : Fin k) :
    2 * abstainLoss f (fun i => if i = a then none else some (r i)) y
      = abstainLoss f r.report y + abstainLoss f (fun i => some (if i = a then !r i else r i)) y := by
  let wrong (b : Bool) : Subset k := fun i => if i = a then b else r i != y i
  have two (v : Report k) (b c) (h : ∀ i, (v i == some (!y i)) = wrong b i ∧ (v i != some (y i)) = wrong c i) :
      abstainLoss f v y = f y (wrong b) + f y (wrong c) := by simp only [abstainLoss, h]
  rw [two _ false true, two r.report (r a != y a) (r a != y a), two _ (r a == y a) (r a == y a)]
  · cases r a <;> cases y a <;> simp <;> grind
  all_goals intro i; by_cases h : i = a <;> simp only [wrong, Label.report, h, if_true, if_false] <;>
    first | (cases r a <;> cases y a <;> decide) | (cases r i <;> cases y i <;> decide)

theorem vertex_last (σ : SignedOrder k) : σ.vertex k = σ.signs.report := by
  funext i; simp [SignedOrder.vertex, Label.report, idxOf_lt σ.complete]

theorem vertex_before_last (σ : SignedOrder (k + 1)) :
    ∃ a, σ.vertex k = fun i => if i = a then none else some (σ.signs i) := by
  have length := length_order σ.complete
  have last := (σ.complete.nodup_iff.2 (List.nodup_finRange _)).idxOf_getElem k (by omega)
  refine ⟨σ.order[k], funext fun i => ?_⟩
  have lt := idxOf_lt σ.complete i
  have := List.getElem_idxOf (x := i) (xs := σ.order) (by omega)
  grind [SignedOrder.vertex]

/-- The average regret of a chain is at least that of one report times its share. -/
theorem share_mul_le (hk : 1 ≤ k) (σ : SignedOrder k) {w : Nat → K} (nonneg : ∀ i, 0 ≤ w i)
    {p : Distribution K (Label k)}
    {least : K} (below : ∀ v, least ≤ p.expect (abstainLoss f v)) {j : Nat} (hj : j ≤ k) :
    (w j + if j = k then w (k - 1) / 2 else 0) * (p.expect (abstainLoss f (σ.vertex j)) - least)
      ≤ ∑ i ∈ List.range (k + 1), w i * (p.expect (abstainLoss f (σ.vertex i)) - least) := by
  let regret i := p.expect (abstainLoss f (σ.vertex i)) - least
  have single {j n} (lt : j < n) := single_le_sum (g := fun i => w i * regret i)
    (fun i _ => mul_nonneg (nonneg i) (by have := below (σ.vertex i); grind)) (List.mem_range.2 lt)
  obtain ⟨n, rfl⟩ : ∃ n, k = n + 1 := ⟨k - 1, by omega⟩
  by_cases last : j = n + 1
  · have half : regret (n + 1) ≤ 2 * regret n := by
      obtain ⟨a, ha⟩ := vertex_before_last σ
      have single := congrArg p.expect (funext fun y => abstainLoss_single f σ.signs y a)
      rw [p.expect_mul, p.expect_add, ← ha, ← vertex_last] at single
      have := below fun i => some (if i = a then !σ.signs i else σ.signs i)
      simp only [regret]; grind
    have := mul_le_mul_left (nonneg n) half
    have := single (Nat.lt_add_one n)
    rw [sum_range_succ, last, if_pos rfl, Nat.add_sub_cancel]
    simp only [regret] at *; grind
  · rw [if_neg last, Semiring.add_zero]
    exact single (by omega)

theorem largestShare_large {u : Score K (k + 1)} {j : Nat} (h : largestShare u j) :
    1 ≤ (((k + 1 : Nat) : K) + 1 / 2) * share u j := by
  have total := weight_total u
  have early := sum_le_largest (k := k) (g := weight u) (top := share u j) fun i hi => by
    have := h i (by omega); rw [share.eq_1 u i, if_neg (by omega)] at this; grind
  have before := h k (by omega)
  have last := h (k + 1) (by omega)
  rw [share.eq_1 u k, if_neg (by omega)] at before
  rw [share.eq_1 u (k + 1), if_pos rfl, Nat.add_sub_cancel] at last
  rw [sum_range_succ, sum_range_succ] at total
  rw [Semiring.natCast_succ]
  grind

theorem largestShare_bound (hf : ∀ y, Polymatroid (f y)) (hk : 1 ≤ k) (follows : Follows ψ largestShare) :
    RegretBound (hinge f) (abstainLoss f) ψ ((k : K) + 1 / 2) := by
  have pos : 0 < (k : K) + 1 / 2 := by have := cast_nonneg (K := K) k; grind
  rw [← Field.inv_inv ((k : K) + 1 / 2)]
  refine regretBound_of_shares hf follows (inv_pos pos) fun p best u σ j optimal hj largest => ?_
  refine Std.le_trans (mul_le_mul_right (by have := optimal (σ.vertex j); grind) ?_)
    (share_mul_le hk σ (weight_nonneg u) optimal hj)
  obtain ⟨n, rfl⟩ : ∃ n, k = n + 1 := ⟨k - 1, by omega⟩
  exact le_of_mul_le_mul pos (by rw [mul_inv pos]; exact largestShare_large largest)

end Lovasz
