; The steps of pass/values/divisions.c, pass/values/reciprocals.c and pass/loop/quotients.c.
; Each query looks for a counterexample, so each answer must be unsat.
;
; The unsigned steps are proved for every width at once. They hold even over the reals, given that for integers a < b
; is a <= b - 1. The passes prove that the true values fit their words, and then wrapping arithmetic computes them.
(declare-const x Real)
(declare-const d Real)
(declare-const q Real)
(declare-const r Real)
(declare-const e Real)
(declare-const p Real)
(declare-const s Real)
(define-fun divides ((n Real) (divisor Real) (quotient Real) (remainder Real)) Bool
  (and (= n (+ (* quotient divisor) remainder)) (<= 0 remainder (- divisor 1))))

(echo "a division by a product")
(push)
(assert (and (divides x d q r) (divides q e p s)))
(assert (not (divides x (* d e) p (+ (* s d) r))))
(check-sat-using qfnra-nlsat)
(pop)

; With e for 2 to the width: p is (e - 1) / d, and q the high half of x * p.
(echo "an estimate through the reciprocal is never too high, and at most 1 too low")
(push)
(assert (and (<= 0 x (- e 1)) (divides (- e 1) d p s) (divides (* x p) e q r)))
(assert (not (and (<= 0 (- x (* q d))) (< (- x (* q d)) (* 2 d)))))
(check-sat-using qfnra-nlsat)
(pop)

(echo "running counters with a step of one")
(push)
(assert (and (divides x d q r) (or (= (+ r 1) d) (<= (+ r 1) (- d 1)))))
(assert (not (ite (= (+ r 1) d) (divides (+ x 1) d (+ q 1) 0) (divides (+ x 1) d q (+ r 1)))))
(check-sat-using qfnra-nlsat)
(pop)

(echo "running counters with any step")
(push)
(assert (and (divides x d q r) (divides e d p s) (or (>= r (- d s)) (<= r (- d s 1)))))
(assert (not (ite (>= r (- d s)) (divides (+ x e) d (+ q p 1) (- r (- d s))) (divides (+ x e) d (+ q p) (+ r s)))))
(check-sat-using qfnra-nlsat)
(pop)

; These two are about words, and are proved at 8 bits.
(declare-const a (_ BitVec 8))
(declare-const b (_ BitVec 8))

(echo "signed operations on values that are not negative")
(push)
(assert (and (bvsge a #x00) (bvsgt b #x00)))
(assert (not (and (= (bvsdiv a b) (bvudiv a b)) (= (bvsrem a b) (bvurem a b)) (= (bvsmod a b) (bvurem a b)))))
(check-sat-using qfbv)
(pop)

(echo "a remainder from its quotient")
(push)
(assert (and (distinct b #x00) (distinct (bvsub a (bvmul (bvudiv a b) b)) (bvurem a b))))
(check-sat-using qfbv)
(pop)
