import Kernel.Rules.Symmetry
/-!
A bound for the hinge, one of f's own targets, and a link that reads only magnitudes and keeps signs. Such a link cuts
every simplex alike, so it is cut once, in the coordinates m_1 to m_d. A vertex of a cell is then a list of chain
weights. If the report's share of those is large enough, the bound holds there for every f and in every simplex.
Otherwise each simplex needs an obligation, up to symmetry.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d : Nat} {u : Score K d} {f : Family Rat d}

/-! ## Links on magnitudes -/

def Expr.onMagnitudes : Expr d → Bool
  | .const _ | .magnitude _ => true
  | .scale _ e => e.onMagnitudes
  | .sum terms => (terms.map (·.onMagnitudes)).all id
  | _ => false

def Link.onMagnitudes : Link d → Bool
  | .nothing | .keep _ => true
  | .branch conditions yes no =>
    conditions.all (fun c => c.left.onMagnitudes && c.right.onMagnitudes) && yes.onMagnitudes && no.onMagnitudes
  | .either first second => first.onMagnitudes && second.onMagnitudes
  | _ => false

/-- The links that it offers a choice of, each with one report in place of all that it may keep. -/
def Link.options : Link d → List (Link d)
  | .either first second => first.options ++ second.options
  | link => [outline link]
where outline : Link d → Link d
  | .keep _ => .report ""
  | .branch conditions yes no => .branch conditions (outline yes) (outline no)
  | .either first second => .either (outline first) (outline second)
  | link => link

/-- Takes away the option that applies at the centre, and goes on with what is left. Trying the options in their own
order would cut the piece into exponentially many parts. -/
def covers (options : List (Link d)) : Nat → Piece → Bool
  | 0, _ => false
  | rounds + 1, X =>
    let point := [generator (centreOf d X.generators)]
    let centre : Piece := ⟨point, [[1]], X.known, []⟩
    (options.find? (·.offers (fun _ => true) (fun _ => false) centre)).any
      (·.offers (fun _ => true) (covers options rounds) X)

/-- As `Link.forEach`, for each number of signs that the link may keep. -/
def Link.forEachCount (test : Nat → Piece → Bool) : Link d → Piece → Bool
  | .keep count, X => test count X
  | .branch conditions yes no, X => X.cases (yes.forEachCount test) (no.forEachCount test) conditions
  | .either first second, X => first.forEachCount test X && second.forEachCount test X
  | _, _ => true

def sorted (u : Score K d) : Score K d := fun i => magnitude u (i + 1)

theorem magnitude_beyond (u : Score K d) {j : Nat} (h : d < j) : magnitude u j = 0 := by
  rw [magnitude, List.getD_eq_getElem?_getD, List.getElem?_eq_none (by simp; omega)]; rfl

theorem magnitude_sorted (u : Score K d) (j : Nat) : magnitude (sorted u) j = magnitude u j := by
  have size (i) : absolute (clip (sorted u) i) = magnitude u (i + 1) := by
    have : _ ≤ (1 : K) := magnitude_anti u (Nat.zero_le (i + 1))
    have := magnitude_last u ▸ magnitude_anti u (a := i + 1) (b := d + 1) (by omega)
    simp only [clip, sorted, absolute]; grind
  by_cases beyond : d < j
  · rw [magnitude_beyond _ beyond, magnitude_beyond _ beyond]
  rw [magnitude, funext size, mergeSort_eq (.refl _) (List.pairwise_map.2
    ((List.pairwise_lt_finRange d).imp fun lt => magnitude_anti u (Nat.succ_le_succ (Nat.le_of_lt lt))))]
  cases j with
  | zero => rfl
  | succ j => simp [show j < d by omega]

theorem Expr.value_sorted : ∀ e : Expr d, e.onMagnitudes → e.value (sorted u) = e.value u
  | .const _, _ => by rw [value, value]
  | .magnitude j, _ => by rw [value, value, magnitude_sorted]
  | .scale _ e, ok => by rw [onMagnitudes] at ok; rw [value, value, value_sorted e ok]
  | .sum terms, ok => by
    simp only [onMagnitudes, List.all_eq_true, List.forall_mem_map] at ok
    rw [value, value, List.map_congr_left fun e mem => value_sorted e (ok e mem)]
  | .score _, ok | .clipped _, ok | .top .., ok | .hinge .., ok | .named .., ok => by simp [onMagnitudes] at ok

theorem holds_sorted {conditions : List (Inequality d)}
    (ok : conditions.all fun c => c.left.onMagnitudes && c.right.onMagnitudes) :
    (∀ c ∈ conditions, c.Holds (sorted u)) ↔ ∀ c ∈ conditions, c.Holds u :=
  forall_congr' fun c => imp_congr_right fun mem => by
    have := Bool.and_eq_true_iff.1 (List.all_eq_true.1 ok c mem)
    simp only [Inequality.Holds, c.left.value_sorted this.1, c.right.value_sorted this.2]

theorem Link.allows_of_sorted {link : Link d} (ok : link.onMagnitudes) {r : String}
    (h : (options.outline link).Allows (sorted u) r) :
    ∃ r, link.Allows u r := by
  induction link with
  | keep count => exact (exists_order (clip u)).elim fun σ sorts => ⟨_, σ, sorts, rfl⟩
  | branch conditions yes no ih1 ih2 =>
    simp only [onMagnitudes, Bool.and_eq_true] at ok
    simp only [options.outline, Allows, holds_sorted ok.1.1] at h ⊢
    exact h.elim (fun h => (ih1 ok.1.2 h.2).imp fun _ a => .inl ⟨h.1, a⟩) fun h => (ih2 ok.2 h.2).imp fun _ a =>
      .inr ⟨h.1, a⟩
  | either first second ih1 ih2 =>
    simp only [onMagnitudes, Bool.and_eq_true] at ok
    exact h.elim (fun h => (ih1 ok.1 h).imp fun _ => .inl) fun h => (ih2 ok.2 h).imp fun _ => .inr
  | nothing => exact h.elim
  | _ => cases ok

theorem Link.allows_of_option {link option : Link d} (ok : link.onMagnitudes) (mem : option ∈ link.options) {r : String}
    (h : option.Allows (sorted u) r) : ∃ r, link.Allows u r := by
  induction link with
  | either first second ih1 ih2 =>
    simp only [onMagnitudes, Bool.and_eq_true] at ok
    exact (List.mem_append.1 mem).elim (fun h => (ih1 ok.1 h).imp fun _ => .inl) fun h => (ih2 ok.2 h).imp fun _ => .inr
  | _ => exact allows_of_sorted ok (List.mem_singleton.1 mem ▸ h)

theorem covers_sound {options : List (Link d)} {rounds : Nat} (ok : Passes (covers options rounds) u) :
    ∃ option ∈ options, ∃ r, option.Allows u r := by
  induction rounds with
  | zero => exact (not_passes_false ok).elim
  | succ rounds ih =>
    obtain ⟨X, hX, ok⟩ := ok
    simp only [covers, Option.any_eq_true] at ok
    obtain ⟨option, found, ok⟩ := ok
    exact (Link.offers_sound ⟨X, hX, ok⟩).elim (fun ⟨r, _, h⟩ => ⟨option, List.mem_of_find?_eq_some found, r, h⟩) ih

theorem Link.forEachCount_sound {link : Link d} {test : Nat → Piece → Bool} (only : link.onMagnitudes)
    (ok : Passes (link.forEachCount test) (sorted u)) {r : String} (h : link.Allows u r) :
    ∃ j, Passes (test j) (sorted u) ∧ (keep j).Allows u r := by
  induction link with
  | keep count => exact ⟨count, ok, h⟩
  | branch conditions yes no ih1 ih2 =>
    simp only [onMagnitudes, Bool.and_eq_true] at only
    have := Piece.cases_sound (conditions := conditions) ok
    rw [holds_sorted only.1.1] at this
    exact h.elim (fun h => ih1 only.1.2 (this.1 h.1) h.2) fun h => ih2 only.2 (this.2 h.1) h.2
  | either first second ih1 ih2 =>
    obtain ⟨X, hX, ok⟩ := ok
    simp only [onMagnitudes, forEachCount, Bool.and_eq_true] at only ok
    exact h.elim (ih1 only.1 ⟨X, hX, ok.1⟩) (ih2 only.2 ⟨X, hX, ok.2⟩)
  | nothing => exact h.elim
  | _ => cases only

def magnitudeForm (d j : Nat) : Vec := if j ≤ d then unit j else []
def weightForm (d j : Nat) : Vec := sub (magnitudeForm d j) (magnitudeForm d (j + 1))

theorem eval_weightForm (j : Nat) : eval (weightForm d j) (homogeneous (sorted u)) = weight u j := by
  have same (j : Nat) : eval (magnitudeForm d j) (homogeneous (sorted u)) = magnitude u j := by
    rw [magnitudeForm]; split
    · cases j with
      | zero => rw [eval_unit]; rfl
      | succ j => exact eval_score ⟨j, by omega⟩ _
    · rw [eval_nil_left, magnitude_beyond u (by omega)]
  rw [weightForm, eval_sub, same, same, weight]

/-- The scores with 1 ≥ u_1 ≥ … ≥ u_d ≥ 0. -/
def standardSimplex (d : Nat) : Piece :=
  let walls := (List.range (d + 1)).map (weightForm d)
  let G := coneOf d walls
  ⟨G, [[1]], .on d G, walls⟩

theorem standardSimplex_contains (u : Score K d) : (standardSimplex d).Contains (sorted u) :=
  have cone := Within.inCone (List.forall_mem_map.2 fun j _ => eval_weightForm (u := u) j ▸ weight_nonneg u j)
  ⟨cone, (contains_ofCone cone).2.1, Known.right_on cone⟩

/-! ## The test -/

def ownTarget (f : Family Rat d) (binary : Bool) := if binary then binaryTarget f else abstainTarget f
def ownFactor (binary : Bool) : Rat := if binary then 1 / 2 else 1

def shareOf (d : Nat) (w : Nat → Rat) (j : Nat) : Rat := w j + if j = d then w (d - 1) / 2 else 0

/-- The hinge's losses at the mean of the vertices with these weights. -/
def chainLosses (f : Family Rat d) (σ : SignedOrder d) (w : Nat → Rat) : Vec :=
  addAll ((List.range (d + 1)).map fun i => if w i = 0 then [] else scale (w i) (reportLosses f (σ.vertex i)))

/-- Runs `test` on the chain weights at each vertex of each cell, with the number of signs that are kept there. -/
def Link.forEachVertex (link : Link d) (test : (Nat → Rat) → Nat → Bool) : Bool :=
  link.forEachCount (fun j X => j ≤ d && X.generators.all fun g =>
    let weights := (List.range (d + 1)).map fun i => dot (weightForm d i) g
    let t := total weights id
    let scaled := weights.map (times t⁻¹)
    0 < t && scaled.all (0 ≤ ·) && test (scaled.getD · 0) j) (standardSimplex d)

def vertexMet (f : Family Rat d) (binary : Bool) (c : Rat) (simplices : List (SignedOrder d))
    (met : String × Vec → Bool) (w : Nat → Rat) (j : Nat) : Bool :=
  ownFactor binary ≤ c * shareOf d w j || simplices.all fun σ => met (spell (σ.vertex j), chainLosses f σ w)

/-- The link gives a report of the target at every score. -/
def Link.fits (link : Link d) (binary : Bool) : Bool :=
  link.onMagnitudes && covers link.options (link.options.length + 1) (standardSimplex d) &&
    link.forEachCount (fun j _ => !binary || j = d) (standardSimplex d)

/-! ## Its proof -/

theorem spell_injective {v w : Report d} (h : spell v = spell w) : v = w := funext fun i => by
  have := List.map_inj_left.1 (String.ofList_injective h) i (List.mem_finRange i)
  revert this; rcases v i with _ | _ | _ <;> rcases w i with _ | _ | _ <;> simp

/-- The row of `v` in one of f's own targets. -/
def IsRow (f : Family Rat d) (binary : Bool) (v : Report d) (row : Row (labels d).length) : Prop :=
  row.name = spell v ∧ ∀ y, row.loss y = ownFactor binary * abstainLoss f v (labels d)[y]

theorem ownTarget_rows (f : Family Rat d) (binary : Bool) :
    (∀ row ∈ ownTarget f binary, ∃ v : Report d, (binary → ∀ i, (v i).isSome) ∧ IsRow f binary v row)
      ∧ ∀ v : Report d, (binary → ∀ i, (v i).isSome) → ∃ row ∈ ownTarget f binary, IsRow f binary v row := by
  cases binary
  · have isRow (v) : IsRow f false v (hingeRow v (abstainLoss f v)) := ⟨rfl, by simp [hingeRow_loss, ownFactor]⟩
    exact ⟨List.forall_mem_map.2 fun v _ => ⟨v, by simp, isRow v⟩, fun v _ =>
      ⟨_, List.mem_map_of_mem (mem_reports v), isRow v⟩⟩
  have isRow (r : Label d) : IsRow f true r.report (hingeRow r.report (binaryLoss f r)) := ⟨rfl, fun y => by
    rw [hingeRow_loss, abstainLoss_label, ownFactor]; grind⟩
  refine ⟨List.forall_mem_map.2 fun r _ => ⟨r.report, fun _ _ => rfl, isRow r⟩, fun v h => ?_⟩
  obtain ⟨r, rfl⟩ : ∃ r : Label d, v = r.report :=
    ⟨fun i => (v i).get (h rfl i), funext fun i => by simp [Label.report]⟩
  exact ⟨_, List.mem_map_of_mem (mem_labels r), isRow r⟩

theorem IsRow.risk {binary v row} (h : IsRow f binary v row) (p : Distribution K (Fin (labels d).length)) :
    row.risk p = lift (ownFactor binary) * (onLabels p).expect (abstainLoss (lifted K f) v) := by
  simp only [Row.risk, h.2, lift_mul, p.expect_mul, onLabels, p.expect_map, lift_abstainLoss]

theorem riskOf_chainLosses (p : Distribution K (Fin (labels d).length)) (σ : SignedOrder d) (w : Nat → Rat) :
    riskOf p (chainLosses f σ w)
      = ∑ i ∈ List.range (d + 1), lift (w i) * (onLabels p).expect (abstainLoss (lifted K f) (σ.vertex i)) := by
  have entry (h : Vec) (y : Nat) : h.getD y 0 = dot (unit y) h := by
    induction y generalizing h <;> cases h <;> simp_all [unit, List.replicate_succ, dot_cons] <;> grind
  simp only [← riskOf_report, chainLosses]
  induction List.range (d + 1) with
  | nil => simp [addAll, riskOf, lift_zero, p.expect_const]
  | cons i l ih =>
    rw [sum_cons, ← ih]
    simp only [riskOf, ← p.expect_mul, ← p.expect_add, ← lift_mul, ← lift_add, entry, List.map_cons, addAll,
      List.foldr_cons,
      dot_add]
    split <;> simp [dot_scale, *]

theorem Link.forEachVertex_sound {link : Link d} {test} (only : link.onMagnitudes) (ok : link.forEachVertex test)
    {r : String} (allowed : link.Allows u r) : ∃ j ≤ d, (keep j).Allows u r ∧ ∀ a : Nat → K,
      (∀ w, (∀ i, 0 ≤ w i) → total (List.range (d + 1)) w = 1 → test w j → 0 ≤ ∑ i ∈ List.range (d + 1),
        a i * lift (w i)) →
        0 ≤ ∑ i ∈ List.range (d + 1), a i * weight u i := by
  obtain ⟨j, ⟨X, ⟨⟨weights, hw, eq⟩, _⟩, ok⟩, kept⟩ :=
    forEachCount_sound only ⟨_, standardSimplex_contains u, ok⟩ allowed
  simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at ok
  refine ⟨j, ok.1, kept, fun a H => ?_⟩
  have each (g) (mem : g ∈ X.generators) : (0 : K) ≤ ∑ i ∈ List.range (d + 1), a i * lift (dot (weightForm d i) g) := by
    obtain ⟨⟨pos, nonneg⟩, passes⟩ := ok.2 g mem
    have sum : lift (total ((List.range (d + 1)).map fun i => dot (weightForm d i) g) id)
      = ∑ i ∈ List.range (d + 1), (lift (dot (weightForm d i) g) : K) := by rw [lift_total, sum_map]; rfl
    generalize total _ id = t at pos nonneg passes sum
    have entry (i) (mem : i ∈ List.range (d + 1)) :
        (lift ((((List.range (d + 1)).map fun i => dot (weightForm d i) g).map (times t⁻¹)).getD i 0) : K)
          = lift t⁻¹ * lift (dot (weightForm d i) g) := by simp [List.mem_range.1 mem, lift_mul]
    have := H _ (fun i => by
        rw [List.getD_eq_getElem?_getD]
        cases e : (List.map (times t⁻¹) _)[i]? with
        | none => exact Rat.le_refl
        | some x => exact nonneg x (List.mem_of_getElem? e))
      (lift_injective (K := K) (by
        rw [lift_total, sum_congr entry, sum_mul_left, ← sum, ← lift_mul]; exact congrArg lift (by grind))) passes
    refine le_of_mul_le_mul (lift_pos (Rat.inv_pos.2 pos)) ?_
    rw [Semiring.mul_zero, ← sum_mul_left]
    exact Std.le_trans this (sum_le fun i mem => by rw [entry i mem]; grind)
  simp only [← eval_weightForm, eq, ← sum_mul_left]
  rw [sum_swap]
  refine Std.le_trans (sum_nonneg fun w mem => ?_) (Std.le_refl _)
  have := weighted_le hw (a := fun _ => 0) each w mem
  rw [Semiring.mul_zero, ← sum_mul_left] at this
  exact Std.le_trans this (sum_le (by grind))

def goalOf (K : Type) [OrderedField K] (f : Family Rat d) (binary : Bool) (c δ : Rat)
    (P : Problem d (labels d).length) : Goal K d :=
  ⟨lifted K f, binary, lift (ownFactor binary), lift c, lift δ,
    fun p => ∃ q, P.Admits q ∧ ∀ g, (onLabels q).expect g = p.expect g⟩

variable {binary : Bool} {c δ : Rat} {link : Link d} {given : List (List (Fin (labels d).length → Rat))} {w : Nat → Rat}

theorem metAt_of_le {G : Goal K d} {j : Nat} {σ : SignedOrder d} (one : total (List.range (d + 1)) w = 1)
    (H : ∀ p, G.Admits p → ∀ rival : Report d, (G.binary → ∀ i, (rival i).isSome) → ∀ least,
      let risk v := p.expect (abstainLoss G.f v)
      let loss := G.factor * (risk (σ.vertex j) - risk rival) - G.δ
      (∀ v, least ≤ risk v) → 0 < loss → loss ≤ G.c * ∑ i ∈ List.range (d + 1),
        lift (w i) * (risk (σ.vertex i) - least)) :
    G.MetAt (fun i => lift (w i)) j σ := by
  intro p admitted rival isReport least risk loss below pos
  have : loss ≤ G.c * ∑ i ∈ List.range (d + 1), lift (w i) * (risk (σ.vertex i) - least) :=
    H p admitted rival isReport least below pos
  rw [sum_congr (h := fun i => G.c * (lift (w i) * (risk (σ.vertex i) - least)) - loss * lift (w i)) (by grind),
    sum_sub,
    sum_mul_left, sum_mul_left, ← lift_total, one, lift_one]
  grind

theorem metAt_of_share {P} {j : Nat} (hd : 1 ≤ d) (hj : j ≤ d) (hc : 0 ≤ c) (hδ : 0 ≤ δ) (nonneg : ∀ i, 0 ≤ w i)
    (one : total (List.range (d + 1)) w = 1) (large : ownFactor binary ≤ c * shareOf d w j) (σ : SignedOrder d) :
    (goalOf K f binary c δ P).MetAt (fun i => lift (w i)) j σ := metAt_of_le one fun p _ rival _ least below _ => by
  have share := mul_le_mul_left (lift_nonneg hc) (share_mul_le hd σ (fun i => lift_nonneg (nonneg i)) below hj)
  have large := mul_le_mul_right (c := p.expect (abstainLoss (lifted K f) (σ.vertex j)) - least)
    (by have := below (σ.vertex j); simp only [goalOf] at this; grind) (lift_le large)
  have := mul_le_mul_left (lift_nonneg (a := ownFactor binary) (by cases binary <;> decide +kernel)) (below rival)
  have := lift_nonneg (K := K) hδ
  simp only [shareOf, lift_mul, lift_add, apply_ite lift, lift_div, lift_two, lift_zero] at large
  simp only [goalOf] at *; grind

theorem metAt_of_obligation {o : Obligation} {j : Nat} {σ : SignedOrder d} (one : total (List.range (d + 1)) w = 1)
    (last : binary → j = d) (key : (o.report, o.losses) = (spell (σ.vertex j), chainLosses f σ w))
    (embeds : (hingeProblem f (ownTarget f binary) link given).embeds ((reports d).map (reportLosses f))
      (ownFactor binary))
    (ok : o.valid (hingeProblem f (ownTarget f binary) link given) c δ (some (ownFactor binary))
      ((reports d).map (reportLosses f)).toArray) :
    (goalOf K f binary c δ (hingeProblem f (ownTarget f binary) link given)).MetAt (fun i => lift (w i)) j σ :=
  metAt_of_le one fun p ⟨q, admitted, same⟩ rival isReport least below pos => by
    obtain ⟨row, hrow, isRow⟩ := (ownTarget_rows f binary).2 (σ.vertex j) fun h _ => by rw [last h, vertex_last]; rfl
    obtain ⟨other, hother, isOther⟩ := (ownTarget_rows f binary).2 rival isReport
    simp only [goalOf, ← same, Prod.mk.injEq] at below pos key ⊢
    have := Obligation.valid_sound (least := least) ok embeds admitted hrow (key.1.trans isRow.1.symm) hother
      (List.forall_mem_map.2 fun v _ => riskOf_report q v ▸ below v) (by rw [isRow.risk, isOther.risk]; grind)
    rw [isRow.risk, isOther.risk, key.2, riskOf_chainLosses] at this
    rw [sum_congr (h := fun i =>
      lift (w i) * (onLabels q).expect (abstainLoss (lifted K f) (σ.vertex i)) - lift (w i) * least)
      (by grind), sum_sub, sum_mul_right, ← lift_total, one, lift_one]
    grind

theorem simplices_sound {symmetry : Symmetry} {obligations : List Obligation} (hf : ∀ y, Polymatroid (f y))
    (range : 1 ≤ d ∧ 0 ≤ c ∧ 0 ≤ δ) (fits : link.fits binary) (has : symmetry.of f)
    (free : symmetry.flips ∨ symmetry.permutations → given.any (·.isEmpty))
    (embeds : (hingeProblem f (ownTarget f binary) link given).embeds ((reports d).map (reportLosses f))
      (ownFactor binary))
    (valid : ∀ o ∈ obligations, o.valid (hingeProblem f (ownTarget f binary) link given) c δ (some (ownFactor binary))
      ((reports d).map (reportLosses f)).toArray)
    (ok : link.forEachVertex (vertexMet f binary c (symmetry.simplices d)
      (Std.HashSet.ofList (obligations.map fun o => (o.report, o.losses))).contains)) :
    (hingeProblem f (ownTarget f binary) link given).Bound K c δ := by
  simp only [Link.fits, Bool.and_eq_true] at fits
  obtain ⟨⟨only, offers⟩, complete⟩ := fits
  have last {u : Score K d} {r} (allowed : link.Allows u r) (h : binary) : (Link.keep d).Allows u r := by
    obtain ⟨j, ⟨_, _, ok⟩, kept⟩ := Link.forEachCount_sound only ⟨_, standardSimplex_contains u, complete⟩ allowed
    rwa [show j = d by simpa [h] using ok] at kept
  refine ⟨range.2.1, fun u _ => ⟨?_, fun r allowed => ?_, fun row hrow allowed p admitted rival hrival => ?_⟩⟩
  · obtain ⟨_, mem, _, allowed⟩ := covers_sound ⟨_, standardSimplex_contains u, offers⟩
    exact Link.allows_of_option only mem allowed
  · obtain ⟨j, _, ⟨σ, _, rfl⟩, _⟩ := Link.forEachVertex_sound only ok allowed
    refine ((ownTarget_rows f binary).2 (σ.vertex j) fun h _ => ?_).imp fun _ h => ⟨h.1, h.2.1⟩
    obtain ⟨τ, _, eq⟩ := last allowed h
    rw [spell_injective eq, vertex_last]; rfl
  obtain ⟨j, hj, ⟨σ, sorts, name⟩, combine⟩ := Link.forEachVertex_sound only ok allowed
  obtain ⟨v, isReport, isRow⟩ := (ownTarget_rows f binary).1 row hrow
  obtain ⟨other, isOther, isRival⟩ := (ownTarget_rows f binary).1 rival hrival
  cases spell_injective (isRow.1.symm.trans name)
  have keptAll (h : binary) : j = d := by
    rw [← size_vertex σ hj, Subset.size, List.countP_eq_length.2 fun i _ => isReport h i, List.length_finRange]
  by_cases pos : 0 < lift (ownFactor binary) * ((onLabels p).expect (abstainLoss (lifted K f) (σ.vertex j))
    - (onLabels p).expect (abstainLoss (lifted K f) other)) - lift δ
  case neg => exact ⟨u, hinge_inDomain u, by rw [isRow.risk, isRival.risk]; grind⟩
  obtain ⟨best, optimal⟩ := exists_optimal mem_reports (abstainLoss (lifted K f)) (onLabels p)
  have met (w) (nonneg : ∀ i, 0 ≤ w i) (one : total (List.range (d + 1)) w = 1) (passes : vertexMet f binary c
      (symmetry.simplices d) (Std.HashSet.ofList (obligations.map fun o => (o.report, o.losses))).contains w j) :
      (goalOf K f binary c δ (hingeProblem f (ownTarget f binary) link given)).MetAt (fun i => lift (w i)) j σ := by
    simp only [vertexMet, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true, Std.HashSet.contains_ofList,
      List.contains_iff_mem, List.mem_map] at passes
    refine passes.elim (metAt_of_share range.1 hj range.2.1 range.2.2 nonneg one · σ) fun each =>
      Symmetry.sound has rfl (fun h p => ?_) (fun τ mem => ?_) σ
    · obtain ⟨system, mem, empty⟩ := List.any_eq_true.1 (free h)
      exact (exists_numbered p).imp fun q same =>
        ⟨⟨system, mem, by simp_all⟩, fun g => (q.expect_map _ _).trans (same g)⟩
    · obtain ⟨o, listed, key⟩ := each τ mem
      exact metAt_of_obligation one keptAll key embeds (valid o listed)
  have mean := combine _ fun w nonneg one passes =>
    met w nonneg one passes (onLabels p) ⟨p, admitted, fun _ => rfl⟩ other isOther _ optimal pos
  have excess := mul_le_mul_left (lift_nonneg range.2.1)
    (chain_excess (polymatroid_lifted hf) sorts (onLabels p) ((onLabels p).expect (abstainLoss (lifted K f) best)))
  have split (a : Nat → K) (c loss : K) : ∑ i ∈ List.range (d + 1), (c * a i - loss) * weight u i
      = c * ∑ i ∈ List.range (d + 1), weight u i * a i - loss := by
    rw [sum_congr (h := fun i => c * (weight u i * a i) - loss * weight u i) (by grind), sum_sub, sum_mul_left,
      sum_mul_left, weight_total, Semiring.mul_one]
  simp only [goalOf, split] at mean
  refine ⟨best.score, hinge_inDomain _, ?_⟩
  simp only [hingeProblem, hinge_risk, hinge_report (polymatroid_lifted hf), isRow.risk, isRival.risk]
  grind

end Lovasz.Kernel
