import Kernel.Rules.Candidates
import Lovasz.Proofs.Small
/-!
Lower bounds. A witness against one link is a segment of scores on which the link allows a report and the risk is
linear, so that the risk tends to that of the segment's end. A witness against every link is one score, with a
distribution against each report. Either needs only a number that is below the risk of every score.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d n : Nat} {P : Problem d n} {q : Fin n → Rat} {p : Distribution K (Fin n)}

def Surrogate.riskAt (S : Surrogate d n) (q : Fin n → Rat) : Expr d :=
  .sum ((List.finRange n).map fun y => .scale (q y) (S.loss y))

theorem riskAt_value {S : Surrogate d n} (hp : HasWeights p q) (u : Score K d) : S.risk p u = (S.riskAt q).value u := by
  simp only [Surrogate.risk, hp _, Surrogate.riskAt, Expr.value, sum_map]

/-- No score has a risk below `least`. -/
def Surrogate.Floor (S : Surrogate d n) (q : Fin n → Rat) (least : Rat) : Prop :=
  ∀ (K) [OrderedField K] (p : Distribution K (Fin n)), HasWeights p q → ∀ u, S.InDomain u → lift least ≤ S.risk p u

/-- This tree need settle only the losses of the labels that occur. -/
def Surrogate.aboveOn (S : Surrogate d n) (tree : Tree) (q : Fin n → Rat) (least : Rat) : Bool :=
  tree.all (S.onDomain (·.satisfies [atLeast (S.riskAt q) (.const least)])) (.ofCone (wholeSpace d))

theorem aboveOn_sound {S : Surrogate d n} {tree : Tree} {least : Rat} (ok : S.aboveOn tree q least) : S.Floor q least :=
    by
  intro K _ p hp u inside
  obtain ⟨X, hX, ok⟩ := passes_of_tree ok inside
  simpa only [holds_atLeast, Expr.value, riskAt_value hp] using Piece.satisfies_sound hX ok _ (List.mem_singleton.2 rfl)

/-! ## Against one link -/

structure Witness (d n : Nat) where
  distribution : Fin n → Rat
  point : Fin d → Rat
  approach : Fin d → Rat
  report : String
  better : String
  /-- In place of the candidates. -/
  tree : Option Tree

namespace Witness
variable (W : Witness d n)

/-- The scores from `point` to `approach`, without `point` itself unless the two are equal. -/
def segment : Piece :=
  let a := generator W.point
  let b := generator W.approach
  let direction := sub b a
  let away := sub direction [dot direction a]
  ⟨[a, b], [[1], away].filter fun h => 0 ≤ dot h a ∧ 0 < dot h b, .on d [a, b], []⟩

def linked (P : Problem d n) : Bool :=
  W.segment.satisfies P.domain && P.link.expand.offers (· == W.report) (fun _ => false) W.segment

theorem segment_contains {t : K} (t0 : 0 < t) (t1 : t < 1) :
    W.segment.Contains fun i => (1 - t) * lift (W.point i) + t * lift (W.approach i) := by
  have cone : InCone W.segment.generators (homogeneous fun i => (1 - t) * lift (W.point i) + t * lift (W.approach i)) :=
    ⟨[(1 - t, generator W.point), (t, generator W.approach)], by simp [segment]; grind,
      fun h => by simp [eval_segment, eval_generator]; grind⟩
  refine ⟨cone, fun h mem => ?_, Known.right_on cone⟩
  have ends := decide_eq_true_iff.1 (List.mem_filter.1 mem).2
  have := mul_nonneg (a := 1 - t) (by grind) (lift_nonneg ends.1)
  have := mul_pos t0 (lift_pos ends.2)
  rw [eval_segment, eval_generator, eval_generator]; grind

theorem sound {row rival : Row n} {h : Vec} {regret : Rat} (distribution : isDistribution W.distribution)
    (admitted : P.admits W.distribution) (hrow : row ∈ P.target) (name : row.name = W.report)
      (hrival : rival ∈ P.target)
    (linked : W.linked P) (linear : (P.riskAt W.distribution).formOn W.segment.generators {} = some h)
    (floor : P.Floor W.distribution (dot h (generator W.point) - regret)) :
    P.Loses (lift (expectation W.distribution row.loss - expectation W.distribution rival.loss)) (lift regret : K) := by
  obtain ⟨p, hp⟩ := exists_distribution (K := K) distribution
  refine ⟨p, admits_sound hp admitted, row, hrow, rival, hrival,
    by simp only [Row.risk, expect_lift hp, lift_sub], fun η pos => ?_⟩
  obtain ⟨t, t0, t1, small⟩ :=
    (small_pos pos (lift (dot h (generator W.point)) - lift (dot h (generator W.approach)))).exists
  have contains := W.segment_contains t0 t1
  rw [Witness.linked, Bool.and_eq_true] at linked
  refine ⟨_, Piece.satisfies_sound contains linked.1, ?_, fun w hw => ?_⟩
  · obtain ⟨r, wanted, allowed⟩ := (Link.offers_sound ⟨_, contains, linked.2⟩).resolve_right not_passes_false
    rwa [name, ← eq_of_beq wanted, ← Link.expand_allows]
  · have least := floor K p hp w hw
    rw [riskAt_value hp, Expr.formOn_sound contains.1 Known.right_empty _ linear, eval_segment, eval_generator,
      eval_generator]
    rw [lift_sub] at least; grind
end Witness

/-! ## Against every link -/

def leastOf (values : List Rat) : Rat := values.min?.getD 0

/-- A distribution, with the regret there of the score whose losses are `z`, and a best report. -/
def objection {S : Subject d n} (C : Candidates S) (P : Problem d n) (z : Vec) (q : Fin n → Rat) :
    Option ((Fin n → Rat) × Rat × Row n) :=
  let weights := List.ofFn q
  let least := leastOf (C.losses.map (dot · weights))
  let best := leastOf (P.target.map (expectation q ·.loss))
  if isDistribution q && P.admits q && C.above q least then
    (P.target.find? (expectation q ·.loss = best)).map fun rival => (q, dot z weights - least, rival)
  else none

/-- The first report that none of the distributions rules out. -/
def unanswered {S : Subject d n} (C : Candidates S) (P : Problem d n) (z : Vec) (distributions : List (Fin n → Rat))
    (bad : Rat → Rat → Bool) : Option (Row n) :=
  let objections := distributions.filterMap (objection C P z)
  P.target.find? fun row => !objections.any fun (q, regret, rival) =>
    let loss := expectation q row.loss - expectation q rival.loss
    0 < loss && bad loss regret

theorem unanswered_sound {S : Subject d n} {C : Candidates S} {target link given} {u : Fin d → Rat} {z : Vec}
    {distributions : List (Fin n → Rat)} {bad : Rat → Rat → Bool} {Bad : K → K → Prop}
    (reports : target ≠ []) (at_u : S.surrogate.lossesAt u = some z)
    (ok : unanswered C ⟨S.surrogate, target, link, given⟩ z distributions bad = none)
    (H : ∀ a b, bad a b → Bad (lift a) (lift b)) : Problem.EveryReport ⟨S.surrogate, target, link, given⟩ Bad := by
  obtain ⟨inside, losses⟩ := lossesAt_sound (K := K) at_u
  refine ⟨reports, _, inside, fun row hrow => ?_⟩
  have ok := List.find?_eq_none.1 ok row hrow
  simp only [Bool.not_eq_true', Bool.not_eq_false, List.any_eq_true, List.mem_filterMap, objection, Bool.and_eq_true,
    Option.ite_none_right_eq_some, Option.map_eq_some_iff, decide_eq_true_eq] at ok
  obtain ⟨_, ⟨q, _, ⟨⟨distribution, admitted⟩, above⟩, rival, found, rfl⟩, pos, isBad⟩ := ok
  obtain ⟨p, hp⟩ := exists_distribution (K := K) distribution
  refine ⟨p, admits_sound hp admitted, rival, List.mem_of_find?_eq_some found, _, ?_,
    by simpa only [Row.risk, expect_lift hp, ← lift_sub] using H _ _ isBad, fun w hw => ?_⟩
  · simp only [Row.risk, expect_lift hp]; exact lift_lt (by grind)
  · have := C.above_sound above hp w hw
    have := (congrArg p.expect (funext losses)).trans (riskOf_eq hp z)
    simp only [Surrogate.risk, lift_sub] at *; grind

/-! ## Lower bounds against upper bounds -/

theorem Problem.Loses.le {loss regret : K} {c δ : Rat} (h : P.Loses loss regret) (bound : P.Bound K c δ) :
    loss ≤ lift δ + lift c * regret := Classical.byContradiction fun more => by
  obtain ⟨p, admitted, row, hrow, rival, hrival, eq, near⟩ := h
  obtain ⟨η, pos, _, small⟩ := (small_pos (a := loss - lift δ - lift c * regret) (by grind) (-lift c)).exists
  obtain ⟨u, inside, allowed, optimal⟩ := near η pos
  obtain ⟨w, hw, le⟩ := (bound.2 u inside).2.2 row hrow allowed p admitted rival hrival
  have := mul_le_mul_left (lift_nonneg bound.1) (Std.le_of_lt (optimal w hw))
  grind

theorem Problem.EveryReport.le {bad : K → K → Prop} {c : Rat} {link : Link d} (h : P.EveryReport bad)
    (bound : { P with link }.Bound K c) : ∃ loss regret, bad loss regret ∧ 0 < loss ∧ loss ≤ lift c * regret := by
  obtain ⟨_, u, inside, each⟩ := h
  obtain ⟨⟨r, allowed⟩, known, le⟩ := bound.2 u inside
  obtain ⟨row, hrow, rfl⟩ := known r allowed
  obtain ⟨p, admitted, rival, hrival, regret, beaten, isBad, near⟩ := each row hrow
  obtain ⟨w, hw, le⟩ := le row hrow allowed p admitted rival hrival
  have := mul_le_mul_left (lift_nonneg bound.1) (near w hw)
  exact ⟨_, _, isBad, by grind, by rw [lift_zero] at le; grind⟩

end Lovasz.Kernel
