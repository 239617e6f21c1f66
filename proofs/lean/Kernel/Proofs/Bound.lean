import Kernel.Proofs.Hinge
import Kernel.Proofs.NotVacuous
/-!
An accepted bound holds. Fix a distribution, and let `least` be the least risk among the score and the comparison
scores. The expectation of an obligation's inequalities bounds what the report loses against a rival by `c` times the
excess over `least`. That is linear in the score, so it passes from the generators of a piece to all of it.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d n : Nat} {P : Problem d n} {S : Surrogate d n}
  {p : Distribution K (Fin n)} {c δ : Rat}

def riskOf (p : Distribution K (Fin n)) (losses : Vec) : K := p.expect fun y => lift (losses.getD y 0)

theorem getD_map_forms (forms : List Vec) {g : Vec → Rat} (zero : g [] = 0) (y : Nat) :
    (forms.map g).getD y 0 = g (forms.getD y []) := by
  cases h : forms[y]? <;> simp [h, zero]

theorem lossForms_sound {G forms : List Vec} {u : Score K d} (hx : InCone G (homogeneous u))
    (ok : S.lossForms G = some forms) (y : Fin n) : (S.loss y).value u = eval (forms.getD y []) (homogeneous u) :=
  Expr.formOn_sound hx Known.right_empty _ (allSome_finRange ok y)

/-- Some score of the domain has these losses. -/
def Surrogate.Reaches (S : Surrogate d n) (K : Type) [OrderedField K] (z : Vec) : Prop :=
  ∃ w : Score K d, S.InDomain w ∧ ∀ y, (S.loss y).value w = lift (z.getD y 0)

theorem Surrogate.Reaches.risk {z : Vec} (h : S.Reaches K z) (p : Distribution K (Fin n)) :
    ∃ w, S.InDomain w ∧ S.risk p w = riskOf p z :=
  h.imp fun _ h => ⟨h.1, congrArg p.expect (funext h.2)⟩

theorem lossesAt_sound {w : Fin d → Rat} {losses : Vec} (ok : S.lossesAt w = some losses) :
    S.InDomain (fun i => (lift (w i) : K)) ∧ ∀ y,
        (S.loss y).value (fun i => (lift (w i) : K)) = lift (losses.getD y 0) := by
  have hx := inCone_generator (K := K) w
  simp only [Surrogate.lossesAt, Option.ite_none_right_eq_some, Option.map_eq_some_iff] at ok
  obtain ⟨inside, forms, all, rfl⟩ := ok
  refine ⟨Piece.satisfies_sound (contains_ofCone hx) inside, fun y => ?_⟩
  rw [lossForms_sound hx all, eval_generator, getD_map_forms forms (g := (dot · _)) (dot_nil_left _)]

theorem reaches_of_scores {scores : List (Fin d → Rat)} {all : List Vec}
    (ok : allSome (scores.map S.lossesAt) = some all)
    (z : Vec) (mem : z ∈ all) : S.Reaches K z :=
  let ⟨_, _, hw⟩ := List.mem_map.1 (allSome_eq ok ▸ List.mem_map_of_mem (f := some) mem)
  ⟨_, lossesAt_sound hw⟩

theorem Multipliers.valid_sound {m : Multipliers} {compared : List Vec} {losses : Vec} {system : List (Fin n → Rat)}
    {demand : Fin n → Rat} (ok : m.valid c compared.toArray losses system demand)
    (admitted : ∀ g ∈ system, 0 ≤ p.expect fun y => lift (g y)) {least : K}
      (below : ∀ z ∈ compared, least ≤ riskOf p z) :
    ∃ cost : K, 0 ≤ cost ∧ cost ≤ lift c ∧ p.expect (fun y => lift (demand y)) ≤ cost * (riskOf p losses - least) := by
  simp only [valid, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, plus_eq, times_eq, minus_eq] at ok
  obtain ⟨⟨⟨alphas, cost⟩, betas⟩, each⟩ := ok
  have expected := p.expect_le fun y => lift_le (K := K) (each y (List.mem_finRange y))
  simp only [lift_add, lift_sub, lift_total, lift_mul, p.expect_add, p.expect_sum, p.expect_sub] at expected
  have slack : 0 ≤ ∑ b ∈ m.given.zip system, lift b.1 * p.expect fun y => lift (b.2 y) :=
    sum_nonneg fun b mem => mul_nonneg (lift_nonneg (betas _ (List.of_mem_zip mem).1))
      (admitted _ (List.of_mem_zip mem).2)
  refine ⟨_, ?_, lift_le cost, ?_⟩ <;> rw [lift_total]
  · exact sum_nonneg fun a mem => lift_nonneg (alphas a mem).2
  rw [← sum_mul_right]
  refine Std.le_trans (Std.le_trans (by grind) expected) (sum_le fun a mem => ?_)
  refine mul_le_mul_left (lift_nonneg (alphas a mem).2) ?_
  have lt : a.1 < compared.length := (alphas a mem).1
  have := below (compared.toArray.getD a.1 []) (by simp [lt])
  simp only [riskOf] at this ⊢; grind

theorem le_mul_of_cost {loss cost c excess : K} (pos : 0 < loss) (nonneg : 0 ≤ cost) (le : cost ≤ c)
    (h : loss ≤ cost * excess) : loss ≤ c * excess := by
  refine Std.le_trans h (mul_le_mul_right (Classical.byContradiction fun negative => ?_) le)
  have := mul_le_mul_left nonneg (a := excess) (b := 0) (by grind)
  grind

theorem exists_zipIdx {α : Type} {l : List α} {a : α} (h : a ∈ l) : ∃ i, (a, i) ∈ l.zipIdx :=
  (List.mem_iff_getElem?.1 h).imp fun _ => List.mk_mem_zipIdx_iff_getElem?.2

theorem Obligation.valid_sound {o : Obligation} {factor : Option Rat} {compared : List Vec} {row rival : Row n}
    (ok : o.valid P c δ factor compared.toArray) (embeds : factor.all (P.embeds compared)) (admitted : P.Admits p)
    (hrow : row ∈ P.target) (name : o.report = row.name) (hrival : rival ∈ P.target) {least : K}
    (below : ∀ z ∈ compared, least ≤ riskOf p z) (beaten : 0 < row.risk p - rival.risk p - lift δ) :
    row.risk p - rival.risk p - lift δ ≤ lift c * (riskOf p o.losses - least) := by
  have ok := List.all_eq_true.1 ok row hrow
  simp only [name, bne_self_eq_false, Bool.false_or] at ok
  split at ok
  next κ m _ _ =>
    simp only [Option.all_some, Problem.embeds, Bool.and_eq_true, List.all_eq_true, List.any_eq_true,
      decide_eq_true_eq, times_eq] at embeds
    obtain ⟨z, mem, same⟩ := embeds.2 rival hrival
    obtain ⟨cost, nonneg, le, h⟩ := Multipliers.valid_sound (p := p) ok (by simp) below
    have hκ := lift_nonneg (K := K) embeds.1
    have := mul_le_mul_left hκ (below z mem)
    refine le_mul_of_cost (cost := cost + lift κ) beaten (by grind) (by rw [lift_sub] at le; grind) ?_
    simp only [minus_eq, times_eq, lift_sub, lift_mul, p.expect_sub, p.expect_mul, p.expect_const] at h
    simp only [Row.risk, riskOf, same _ (List.mem_finRange _), lift_mul, p.expect_mul] at h this ⊢
    grind
  next =>
    obtain ⟨system, hsystem, admitted⟩ := admitted
    obtain ⟨⟨s, hs⟩, r, hr⟩ := And.intro (exists_zipIdx hsystem) (exists_zipIdx hrival)
    simp only [List.all_eq_true] at ok
    obtain ⟨cost, nonneg, le, h⟩ := Multipliers.valid_sound (ok _ hs _ hr) admitted below
    simp only [minus_eq, lift_sub, p.expect_sub, p.expect_const] at h
    exact le_mul_of_cost beaten nonneg le h

theorem generatorMet_sound {met : Vec → Bool} {forms : List Vec} {g : Vec} (hc : 0 ≤ c)
    (ok : generatorMet met forms g) {level : K} (H : ∀ z, met z → level ≤ lift c * riskOf p z) :
    lift (dot [1] g) * level ≤ lift c * p.expect fun y => lift (dot (forms.getD y []) g) := by
  rw [generatorMet] at ok
  split at ok
  next ray =>
    rw [ray, lift_zero, Semiring.zero_mul]
    refine mul_nonneg (lift_nonneg hc) (p.expect_const 0 ▸ p.expect_le fun y => lift_nonneg ?_)
    cases h : forms[y.val]? with
    | none => simp [h]
    | some form => simpa [h] using List.all_eq_true.1 ok form (List.mem_of_getElem? h)
  next point =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at ok
    refine Std.le_trans (mul_le_mul_left (lift_nonneg (Rat.le_of_lt ok.1)) (H _ ok.2)) (Std.le_of_eq ?_)
    simp only [riskOf, ← p.expect_mul, ← lift_mul]
    refine congrArg p.expect (funext fun y => congrArg lift ?_)
    rw [getD_map_forms _ (by rw [dot_nil_left]; grind)]; grind

theorem pieceMet_sound {met : Vec → Bool} {u : Score K d} {X : Piece} {known : Option (List Vec)} (hc : 0 ≤ c)
    (hX : X.Contains u) (ok : S.pieceMet known met X)
    (right : ∀ forms, known = some forms → ∀ y, (S.loss y).value u = eval (forms.getD y []) (homogeneous u))
    {level : K} (H : ∀ z, met z → level ≤ lift c * riskOf p z) : level ≤ lift c * S.risk p u := by
  simp only [Surrogate.pieceMet, Option.any_eq_true, List.all_eq_true] at ok
  obtain ⟨forms, all, each⟩ := ok
  have linear := (orElse_cases all).elim (right forms) (lossForms_sound hX.1)
  obtain ⟨weights, hw, eq⟩ := hX.1
  have combined := sum_le (weighted_le hw fun g mem => generatorMet_sound hc (each g mem) H)
  simp only [← Semiring.mul_assoc, sum_mul_right, ← eq, eval_const, lift_one, Semiring.one_mul] at combined
  simp only [Surrogate.risk, linear, eq, p.expect_sum, ← sum_mul_left]
  exact Std.le_trans combined (Std.le_of_eq (sum_congr fun w _ => by grind))

theorem checkBound_sound {proof : BoundProof d} (ok : checkBound P c δ proof) : P.Bound K c δ := by
  simp only [checkBound, Bool.and_eq_true, Option.any_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  obtain ⟨⟨hc, compared, all, embeds, valid⟩, covered⟩ := ok
  refine ⟨hc, fun u inside => ?_⟩
  obtain ⟨leaf, hleaf, ok⟩ := passes_of_tree covered inside
  have hX : Piece.Contains { leaf with known := .on d leaf.generators } u :=
    ⟨hleaf.1, hleaf.2.1, Known.right_on hleaf.1⟩
  simp only [Problem.leafMet, Bool.and_eq_true] at ok
  have met {r} (allowed : P.link.Allows u r) := Link.forEach_sound ⟨_, hX, ok.2⟩ (Link.expand_allows.2 allowed)
  refine ⟨((Link.offers_sound ⟨_, hX, ok.1⟩).resolve_right not_passes_false).imp fun _ h => Link.expand_allows.1 h.2,
    fun r allowed => ?_, fun row hrow allowed p admitted rival hrival => ?_⟩
  · obtain ⟨_, _, ok⟩ := met allowed
    simpa using (Bool.and_eq_true_iff.1 ok).1
  by_cases beaten : 0 < row.risk p - rival.risk p - lift δ
  case neg => exact ⟨u, inside, by grind⟩
  obtain ⟨w, hw, below⟩ : ∃ w, P.InDomain w ∧ ∀ z ∈ compared, P.risk p w ≤ riskOf p z := by
    cases compared with
    | nil => exact ⟨u, inside, by simp⟩
    | cons first rest =>
      obtain ⟨z, mem, least⟩ := exists_least (riskOf p) first rest
      obtain ⟨w, hw, eq⟩ := (reaches_of_scores all z mem).risk p
      exact ⟨w, hw, eq ▸ least⟩
  obtain ⟨cell, hcell, ok⟩ := met allowed
  have := pieceMet_sound (p := p) (level := row.risk p - rival.risk p - lift δ + lift c * P.risk p w)
      hc hcell (Bool.and_eq_true_iff.1 ok).2 (fun _ => lossForms_sound hleaf.1) fun z mem => by
    simp only [Std.HashSet.contains_ofList, List.contains_iff_mem, List.mem_map, Prod.mk.injEq] at mem
    obtain ⟨o, mem, name, rfl⟩ := mem
    have := Obligation.valid_sound (valid o mem) embeds admitted hrow name hrival below beaten
    grind
  exact ⟨w, hw, by grind⟩

end Lovasz.Kernel
