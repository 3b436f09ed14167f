export { isValidOp } from './signature';
export * from './verifier';
