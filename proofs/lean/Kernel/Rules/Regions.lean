import Kernel.Rules.Essential
import Kernel.Rules.Witnesses
/-!
Counting affine pieces on a polyhedron. Cover it by chambers, on each of which the risk is one form. A chamber with a
point strictly inside its walls holds a box, so its form is a piece. Conversely, finitely many hyperplanes cover no box,
so each piece is the form of some chamber. The polyhedron may be flat, so forms are told apart by their values at some
points that span it. For formulas, the chambers are the leaves of a tree.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d n : Nat} {α : Type} {u : Score K d} {P Q : Score K d → Prop}

/-! ## Boxes -/

theorem around_iff : Around u P ↔ Small fun r => ∀ w, (∀ i, absolute (w i - u i) < r) → P w :=
  exists_congr fun r => and_congr_right fun pos =>
    ⟨fun h _ _ le w near => h w fun i => Std.lt_of_lt_of_le (near i) le, fun h => h r pos (Std.le_refl r)⟩

theorem Around.mono (h : Around u P) (H : ∀ w, P w → Q w) : Around u Q :=
  h.imp fun _ h => ⟨h.1, fun w near => H w (h.2 w near)⟩
theorem Around.and (h : Around u P) (h' : Around u Q) : Around u fun w => P w ∧ Q w :=
  around_iff.2 <| ((around_iff.1 h).and (around_iff.1 h')).mono fun _ _ h w near => ⟨h.1 w near, h.2 w near⟩
theorem Around.all {l : List α} {P : α → Score K d → Prop} (h : ∀ a ∈ l, Around u (P a)) :
    Around u fun w => ∀ a ∈ l, P a w :=
  around_iff.2 <| (Small.all fun a mem => around_iff.1 (h a mem)).mono fun _ _ h w near a mem => h a mem w near
theorem Around.self : Around u P → P u := fun ⟨_, _, h⟩ => h u fun _ => by grind [absolute]
theorem Around.around : Around u P → Around u (Around · P) := fun ⟨r, _, h⟩ =>
  ⟨r / 2, by grind, fun w near => ⟨r / 2, by grind, fun x close => h x fun i => by
    have := near i; have := close i; clear h near close; grind [absolute]⟩⟩

theorem around_lt {a b : Fin (d + 1) → K} (h : affine a u < affine b u) : Around u fun w => affine a w < affine b w :=
    by
  let slope (i : Fin d) := a i.succ - b i.succ
  obtain ⟨r, pos, _, small⟩ :=
    (small_pos (a := affine b u - affine a u) (by grind) (-∑ i ∈ List.finRange d, absolute (slope i))).exists
  refine ⟨r, pos, fun w near => ?_⟩
  have := sum_le (l := List.finRange d) (h := fun i => r * absolute (slope i))
    (g := fun i => a i.succ * w i - b i.succ * w i - (a i.succ * u i - b i.succ * u i)) fun i _ => by
      have range : -r ≤ w i - u i ∧ w i - u i ≤ r := by have := near i; revert this; rw [absolute]; split <;> grind
      simp only [absolute, slope]; split
      · have := mul_le_mul_left ‹0 ≤ a i.succ - b i.succ› range.2; grind
      · have := mul_le_mul_left (c := b i.succ - a i.succ) (by grind) range.1; grind
  simp only [sum_sub, sum_mul_left] at this
  simp only [affine] at small ⊢; grind

theorem Around.toward (h : Around u P) (x : Score K d) : ∃ t, 0 < t ∧ t < 1 ∧ P fun i => (1 - t) * u i + t * x i := by
  obtain ⟨r, pos, h⟩ := h
  obtain ⟨t, t0, t1, near⟩ :=
    (Small.all (l := List.finRange d) fun i _ => (small_pos pos (x i - u i)).and (small_pos pos (u i - x i))).exists
  exact ⟨t, t0, t1, h _ fun i => by have := near i (List.mem_finRange i); clear h near; rw [absolute]; split <;> grind⟩

/-! ## Chambers -/

theorem eval_affine (h : Vec) (u : Score K d) : eval h (homogeneous u) = affine (liftVec (d + 1) h) u := by
  have := eval_ofFn h (Fin.cases 1 u : Fin (d + 1) → K)
  simp only [List.ofFn_succ, Fin.cases_zero, Fin.cases_succ, List.finRange_succ, sum_cons, sum_map,
    Semiring.mul_one] at this
  rw [affine, ← this, homogeneous, List.finRange, List.map_ofFn]; rfl

def Within (walls : List Vec) (u : Score K d) : Prop := ∀ h ∈ walls, 0 ≤ eval h (homogeneous u)

theorem Around.ne {a : Fin (d + 1) → K} {h : Vec} (ne : affine a u ≠ eval h (homogeneous u)) :
    Around u fun w => affine a w ≠ eval h (homogeneous w) := by
  simp only [eval_affine] at ne ⊢
  by_cases lt : affine a u < affine (liftVec _ h) u
  · exact (around_lt lt).mono fun _ => Std.ne_of_lt
  · exact (around_lt (a := liftVec _ h) (b := a) (by grind)).mono fun _ h => (Std.ne_of_lt h).symm

/-- A box about a point of the domain has a smaller one in which `a` differs from each of these forms. -/
theorem Around.avoid {domain forms : List Vec} {a : Fin (d + 1) → K} (h : Around u P) (inside : Within domain u)
    (differs : ∀ form ∈ forms, ∃ x, Within domain x ∧ affine a x ≠ eval form (homogeneous x)) :
    ∃ u', Within domain u' ∧ Around u' fun w => P w ∧ ∀ form ∈ forms, affine a w ≠ eval form (homogeneous w) := by
  induction forms with
  | nil => exact ⟨u, inside, h.mono (by simp)⟩
  | cons form forms ih =>
    obtain ⟨u, inside, h⟩ := ih fun form mem => differs form (by simp [mem])
    obtain ⟨w, inside, h, ne⟩ : ∃ w, Within domain w ∧ Around w (fun w => P w ∧ ∀ form ∈ forms,
        affine a w ≠ eval form (homogeneous w)) ∧ affine a w ≠ eval form (homogeneous w) := by
      by_cases same : affine a u = eval form (homogeneous u)
      case neg => exact ⟨u, inside, h, same⟩
      obtain ⟨x, within, ne⟩ := differs form (by simp)
      obtain ⟨t, t0, t1, h⟩ := h.around.toward x
      refine ⟨_, fun wall mem => ?_, h, fun eq => ne ?_⟩
      · have := mul_nonneg (a := 1 - t) (by grind) (inside wall mem); have :=
          mul_nonneg (Std.le_of_lt t0) (within wall mem)
        rw [eval_segment]; grind
      · have linear : affine a (fun i => (1 - t) * u i + t * x i) = (1 - t) * affine a u + t * affine a x := by
          simp only [affine, Semiring.left_distrib, sum_add, CommSemiring.mul_left_comm (a _), sum_mul_left]; grind
        rw [linear, eval_segment, same] at eq
        exact Std.le_antisymm (le_of_mul_le_mul t0 (by grind)) (le_of_mul_le_mul t0 (by grind))
    exact ⟨w, inside, (h.and (.ne ne)).mono fun _ h => ⟨h.1.1, List.forall_mem_cons.2 ⟨h.2, h.1.2⟩⟩⟩

def coneOf (d : Nat) (walls : List Vec) : List Vec := walls.foldr (fun h G => cut G h) (wholeSpace d)

theorem Within.inCone {walls : List Vec} (h : Within walls u) : InCone (coneOf d walls) (homogeneous u) := by
  induction walls with
  | nil => exact inCone_wholeSpace u
  | cons wall walls ih => exact (ih fun h' mem => h h' (by simp [mem])).cut (h wall (by simp))

def bothWays (points : List (Fin d → Rat)) : List Vec := points.flatMap fun x => [generator x, scale (-1) (generator x)]

/-- Looks for points of the cone that span it. -/
def frameOf (d : Nat) (G : List Vec) : List (Fin d → Rat) :=
  ((G :: G.map (· :: G)).map (Vector.ofFn <| centreOf d ·)).foldl (init := []) fun points x =>
    if redundant (bothWays points) (generator x.get) then points else x.get :: points

def holdsAt (domain walls : List Vec) (x : Fin d → Rat) : Bool :=
  let g := generator x
  domain.all (0 ≤ dot · g) && walls.all (0 < dot · g)

/-- The number of distinct forms on the domain, if each chamber has a point strictly inside its walls. -/
def countPieces (domain : List Vec) (chambers : List α) (walls : α → List Vec) (form : α → Vec)
    (centre : α → Fin d → Rat) : Option Nat :=
  let G := coneOf d domain
  let frame := frameOf d G
  let points := frame.map generator
  if frame.all (holdsAt domain []) && G.all (redundant (bothWays frame)) &&
    chambers.all fun c => holdsAt domain (walls c) (centre c)
  then some (distinct (chambers.map fun c => points.map (dot (form c)))) else none

theorem holdsAt_sound {domain walls : List Vec} {x : Fin d → Rat} (ok : holdsAt domain walls x) :
    Within domain (fun i => (lift (x i) : K)) ∧ Around (fun i => (lift (x i) : K)) (Within walls) := by
  simp only [holdsAt, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  refine ⟨fun h mem => eval_generator (K := K) h x ▸ lift_nonneg (ok.1 h mem), .all fun h wall => ?_⟩
  refine (around_lt (a := liftVec _ []) (b := liftVec _ h) ?_).mono fun w lt => ?_
  · simpa only [← eval_affine, eval_generator, dot_nil_left] using lift_lt (K := K) (ok.2 h wall)
  · simp only [← eval_affine, eval_nil_left] at lt; exact Std.le_of_lt lt

theorem countPieces_sound {inside : Score K d → Prop} {risk : Score K d → K} {domain : List Vec} {chambers : List α}
    {walls : α → List Vec} {form : α → Vec} {centre : α → Fin d → Rat} {count : Nat}
    (ok : countPieces domain chambers walls form centre = some count) (polyhedron : ∀ u, inside u ↔ Within domain u)
    (cover : ∀ u, inside u → ∃ c ∈ chambers, Within (walls c) u)
    (linear : ∀ c ∈ chambers, ∀ u, inside u → Within (walls c) u → risk u = eval (form c) (homogeneous u)) :
    HasCount (IsPiece inside risk) count := by
  obtain rfl : inside = Within domain := funext fun u => propext (polyhedron u)
  simp only [countPieces, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true, List.all_eq_true] at ok
  generalize frameOf d _ = frame at ok
  obtain ⟨⟨⟨framed, spans⟩, interior⟩, rfl⟩ := ok
  refine hasCount_distinct (meaning := fun c u => eval (form c) (homogeneous u.val)) (fun a b => ?_) fun g => ⟨?_, ?_⟩
  · simp only [List.map_inj_left, List.forall_mem_map]
    refine ⟨fun eq x mem => lift_injective (K := K) ?_, fun eq => funext fun u => ?_⟩
    · simpa only [eval_generator] using congrFun eq ⟨_, (holdsAt_sound (framed x mem)).1⟩
    · have cone : InCone (bothWays frame) (homogeneous u.val) :=
        Spanned.trans u.property.inCone fun g mem => redundant_sound (spans g mem)
      apply Std.le_antisymm <;> apply cone.le <;>
        simp only [dominates, bothWays, List.all_flatMap, List.all_eq_true] <;> intro x mem <;>
          simp [dot_scale, eq x mem]
  · rintro ⟨a, rfl, u, inside, box⟩
    apply Classical.byContradiction fun absent => ?_
    obtain ⟨w, inside, box⟩ := box.avoid (a := a) (forms := chambers.map form) inside <|
        List.forall_mem_map.2 fun c mem =>
      Classical.byContradiction fun none => absent ⟨c, mem, funext fun x =>
        Classical.byContradiction fun ne => none ⟨x, x.property, Ne.symm ne⟩⟩
    obtain ⟨c, mem, within⟩ := cover w inside
    exact box.self.2 _ (List.mem_map_of_mem mem) ((box.self.1 inside).symm.trans (linear c mem w inside within))
  · rintro ⟨c, mem, rfl⟩
    obtain ⟨inside, box⟩ := holdsAt_sound (K := K) (interior c mem)
    exact ⟨liftVec _ (form c), funext fun _ => eval_affine _ _, _, inside,
      box.mono fun w within inside => eval_affine _ w ▸ linear c mem w inside within⟩

/-! ## Formulas -/

/-- The walls and the generators of each leaf. A cut that the whole cone is on the first side of adds no wall. -/
def Tree.leaves (walls G : List Vec) : Tree → List (List Vec × List Vec)
  | leaf => [(walls, G)]
  | cut h nonnegative negative => if dominates G h [] then nonnegative.leaves walls G else
    nonnegative.leaves (h :: walls) (Kernel.cut G h)
      ++ negative.leaves (scale (-1) h :: walls) (Kernel.cut G (scale (-1) h))

theorem Tree.leaves_cone {tree : Tree} {domain walls : List Vec} {leaf : List Vec × List Vec}
    (mem : leaf ∈ tree.leaves walls (coneOf d (walls ++ domain))) : leaf.2 = coneOf d (leaf.1 ++ domain) := by
  induction tree generalizing walls with
  | leaf => simp_all [leaves]
  | cut h _ _ ih1 ih2 =>
    rw [leaves] at mem
    split at mem
    · exact ih1 mem
    · exact (List.mem_append.1 mem).elim (ih1 (walls := _ :: walls)) (ih2 (walls := _ :: walls))

theorem Tree.leaves_cover (tree : Tree) {walls : List Vec} (within : Within walls u) (G : List Vec) :
    ∃ leaf ∈ tree.leaves walls G, Within leaf.1 u := by
  induction tree generalizing walls G with
  | leaf => exact ⟨_, List.mem_singleton.2 rfl, within⟩
  | cut h _ _ ih1 ih2 =>
    rw [leaves]; split
    · exact ih1 within G
    by_cases side : 0 ≤ eval h (homogeneous u)
    · exact (ih1 (List.forall_mem_cons.2 ⟨side, within⟩) _).imp fun _ => And.imp_left (List.mem_append_left _)
    · exact (ih2 (walls := scale (-1) h :: walls) (List.forall_mem_cons.2
        ⟨by rw [eval_scale, lift_neg, lift_one]; grind, within⟩) _).imp fun _ => And.imp_left (List.mem_append_right _)

/-- The form that a weak linear inequality says is not negative. -/
def Inequality.wall (c : Inequality d) : Option Vec :=
  if c.strict then none else (c.left.sub c.right).formOn (wholeSpace d) {}

/-- The number of pieces, if the domain is a polyhedron and the risk is linear on each leaf. -/
def Surrogate.pieces (S : Surrogate d n) (q : Fin n → Rat) (tree : Tree) : Option Nat :=
  (allSome (S.domain.map (·.wall))).bind fun domain =>
    let risk := S.riskAt q
    let leaves := (tree.leaves [] (coneOf d domain)).map fun leaf => (leaf, risk.formOn leaf.2 {})
    if leaves.all (·.2.isSome) then countPieces domain leaves (·.1.1) (·.2.getD []) (centreOf d ·.1.2) else none

theorem pieces_sound {S : Surrogate d n} {q : Fin n → Rat} {p : Distribution K (Fin n)} {tree : Tree} {count : Nat}
    (ok : S.pieces q tree = some count) (hp : HasWeights p q) : HasCount (IsPiece S.InDomain (S.risk p)) count := by
  simp only [Surrogate.pieces, Option.bind_eq_some_iff, Option.ite_none_right_eq_some] at ok
  obtain ⟨walls, all, settled, ok⟩ := ok
  have domain (u : Score K d) : S.InDomain u ↔ Within walls u := by
    have same := allSome_map all (v := (·.Holds u)) (v' := (0 ≤ eval · (homogeneous u))) fun c _ h ok => by
      simp only [Inequality.wall, Option.ite_none_left_eq_some] at ok
      rw [← Expr.formOn_sound (inCone_wholeSpace u) Known.right_empty _ ok.2, Expr.value_sub, Inequality.Holds,
        if_neg ok.1]
      grind
    simpa only [List.forall_mem_map, Surrogate.InDomain, Within] using iff_of_eq (congrArg (∀ P ∈ ·, P) same)
  refine countPieces_sound ok domain (fun u _ => ?_) fun c mem u inside within => ?_
  · obtain ⟨leaf, mem, within⟩ := tree.leaves_cover (u := u) (walls := []) (by simp [Within]) (coneOf d walls)
    exact ⟨_, List.mem_map_of_mem mem, within⟩
  · obtain ⟨form, eq⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 settled c mem)
    obtain ⟨leaf, isLeaf, rfl⟩ := List.mem_map.1 mem
    have cone := Within.inCone (List.forall_mem_append.2 ⟨within, (domain u).1 inside⟩)
    rw [eq, riskAt_value hp]
    exact Expr.formOn_sound (Tree.leaves_cone (walls := []) isLeaf ▸ cone) Known.right_empty _ eq

end Lovasz.Kernel
